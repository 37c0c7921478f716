"""Bytes to lines of text, in whatever encoding they were saved."""

import codecs
import io
import re
from collections.abc import Callable, Iterator

from nbviz.model import DataError, Note
from nbviz.tables.wording import quoted

LONGEST_LINE = 1_000_000
_BLOCK = 2**16

# Latin-1 has a letter for the five bytes that Windows-1252 leaves out, so it reads anything.
_USUAL_ENCODINGS = ["utf-8", "windows-1252", "latin-1"]
_OTHER_FORMATS = {
    rb"%PDF-": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a": "a compressed archive",
    rb"(?s).{257}ustar[\0 ]": "a tar archive",
    rb"PAR1\x15": "a Parquet file",
    rb"\$FL[23]@": "an SPSS file",
    rb"<stata_dta>": "a Stata file",
    rb"SQLite format 3": "a database",
    rb"\{\\rtf": "rich text",
    rb"(?i)\s*<(!doctype|html|table|\?xml)\b": "a web page or XML",
    rb'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:|\s*\[\s*\[': "JSON",
}
_CONTROL = re.compile("[\x01-\x08\x0e-\x19\x1c-\x1e]")
# What exports leave behind: padding NULs, DOS's end of file, byte-order marks of joined files.
_STRAY_CHARACTERS = "\x00\x1a\ufeff"


def as_utf8(data: bytes, encoding: str | None, notes: list[Note]) -> tuple[bytes, str]:
    """The text in UTF-8, which is smaller to hold than a string, and the encoding that it had."""
    _refuse_other_formats(data)
    if encoding:
        text = _decoded(data, encoding)
    else:
        from bs4.dammit import UnicodeDammit  # Here, so that the app starts without it.

        guess = UnicodeDammit(data or b"\n", user_encodings=_USUAL_ENCODINGS)
        text, encoding = guess.unicode_markup or "", guess.original_encoding or "utf-8"
        if not encoding.startswith("utf"):
            message = (
                f"The file is not UTF-8, so it was read as {encoding.title()}. "
                "If letters look wrong, choose the encoding."
            )
            notes.append(Note("encoding", message))
    if len(_CONTROL.findall(start := text[:4096])) > max(1, len(start) / 50):
        raise DataError(
            "The file is neither text nor a workbook, or its encoding was not recognised. "
            "Choose the encoding, or save the table as CSV UTF-8 or xlsx."
        )
    encoding = codecs.lookup(encoding).name
    return data if encoding == "utf-8" else text.encode(errors="replace"), encoding


def lines_of(data: bytes, advance: Callable[[float], None] = lambda share: None) -> Iterator[str]:
    """Each line of UTF-8 text, ending in a plain newline."""
    source = io.BytesIO(data)
    stream = io.TextIOWrapper(source, "utf-8")
    while block := stream.read(_BLOCK):
        block += stream.readline(LONGEST_LINE)
        for stray in _STRAY_CHARACTERS:
            block = block.replace(stray, "")
        lines = io.StringIO(block).readlines()
        if max(map(len, lines), default=0) >= LONGEST_LINE:
            raise DataError(
                f"A line is longer than the limit of {LONGEST_LINE:,} characters. "
                "Save the table with one row on each line."
            )
        yield from lines
        advance(source.tell() / len(data))


def _refuse_other_formats(data: bytes) -> None:
    start = data[:1024].removeprefix(codecs.BOM_UTF8)
    for signature, kind in _OTHER_FORMATS.items():
        if re.match(signature, start):
            raise DataError(f"The file is {kind}. Save the table in it as CSV or xlsx.")


def _decoded(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except LookupError:
        raise DataError(
            f"There is no encoding called {quoted(encoding)}. Try utf-8 or windows-1252."
        ) from None
    except ValueError:
        raise DataError(
            f"The file is not valid {quoted(encoding)} text. "
            "Choose another encoding, or save the file as CSV UTF-8."
        ) from None
