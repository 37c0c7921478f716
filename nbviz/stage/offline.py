"""A scene as one HTML file that needs no server: the app's own stage, with all that it fetches."""

import base64
import json
from collections.abc import Sequence

import jinja2

from nbviz.stage import assets
from nbviz.stage.payload import pack
from nbviz.stage.scene import Paragraph, Scene

_TEMPLATES = jinja2.Environment(loader=jinja2.PackageLoader("nbviz", "stage"), autoescape=True)


def page(
    scene: Scene,
    title: str,
    words: Sequence[Paragraph],
    opening: Sequence[str],
    foot: Sequence[str],
) -> str:
    """`words` are as the page opens. `opening` and `foot` are plain text.

    Unless the scene has words of its own, the first two are true only until a control is moved.
    """
    plotly = _address(assets.packed_plotly()) if scene.has_plots else None
    payload = pack(scene, name="offline", main=True)
    message = json.dumps(payload.values(words)).encode()
    data = assets.packed(b'{"scene":%s,"message":%s}' % (payload.json, message))
    return _TEMPLATES.get_template("offline.html").render(
        title=title,
        opening=opening,
        foot=foot,
        loader=assets.loader(_address(assets.bundle("stage/static/offline.js"))),
        files={"data": _address(data), "plotly": plotly},
    )


def _address(packed: bytes) -> str:
    return f"data:application/gzip;base64,{base64.b64encode(packed).decode()}"
