"""A lecturer's formatting, as a full Markdown parser reads what we hand to Streamlit."""

from random import Random

import pytest
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from nbviz.text import formatting

FULL = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin)
ALLOWED = {"paragraph", "inline", "text", "em", "strong", "link", "softbreak", "hardbreak"}
ALLOWED |= {"bullet_list", "ordered_list", "list_item", "math_inline", "math_block"}
PIECES = [
    *(
        "*",
        "**",
        "_",
        "$",
        "$$",
        "\\$",
        "`",
        "```",
        "\n",
        "\n\n",
        " ",
        "    ",
        "- ",
        "1. ",
        "# ",
        "> ",
    ),
    *(
        "![a](http://h/p.png)",
        "[a](http://h)",
        "[a](javascript:x)",
        "<img src=x>",
        "<http://h>",
        "!",
    ),
    *("[a]: http://h", "![a]", "---", "|a|\n|-|", "x", "\\", ":red[x]", "&lt;"),
]


def shown(words):
    return FULL.render(formatting.markdown(words)).replace("\u2060", "").replace("\n", "")


@pytest.mark.parametrize(
    ("words", "html"),
    [
        ("*a* and **b**, not a_b_c", "<p><em>a</em> and <strong>b</strong>, not a_b_c</p>"),
        ("- a\n- b\n\n3. c", '<ul><li>a</li><li>b</li></ul><ol start="3"><li>c</li></ol>'),
        ("[Notes](https://a.org/b?c=1)", '<p><a href="https://a.org/b?c=1">Notes</a></p>'),
        ("$P(A|B)$ for $5 or $9", '<p><span class="math inline">P(A|B)</span> for $5 or $9</p>'),
        ("<b>a</b> [b](javascript:c)", "<p>&lt;b&gt;a&lt;/b&gt; [b](javascript:c)</p>"),
        ("![a](http://h/p.png)", '<p>!<a href="http://h/p.png">a</a></p>'),
    ],
)
def test_four_things_are_formatted_and_the_rest_stays_text(words, html):
    assert shown(words) == html


def test_no_mix_of_markup_gives_anything_else():
    random = Random(0)
    for _ in range(1500):
        words = "".join(random.choices(PIECES, k=random.randint(1, 9)))
        blocks = FULL.parse(formatting.markdown(words))
        tokens = [each for block in blocks for each in (block, *(block.children or ()))]
        assert {t.type.removesuffix("_open").removesuffix("_close") for t in tokens} <= ALLOWED, (
            words
        )
        assert all(t.attrs["href"].startswith("http") for t in tokens if t.type == "link_open"), (
            words
        )
        assert not any("$" in t.content or "![" in t.content for t in tokens if "math" in t.type)
