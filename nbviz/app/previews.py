"""The five core views as small pictures to click. Each is its lesson's own first panel."""

import json
from dataclasses import replace
from functools import cache

from msgspec import structs

from nbviz.app import address, mount
from nbviz.app.host import channel, runtime
from nbviz.app.routes import CORE
from nbviz.datasets.bundled import DEFAULT, bundled
from nbviz.lessons import confusion_matrix, contours, densities, joint_table, prior
from nbviz.stage import assets, panels
from nbviz.stage.payload import pack
from nbviz.stage.scene import Panel, Plot, Scene
from nbviz.stage.view import View

_LESSONS = (prior, joint_table, densities, contours, confusion_matrix)  # in the order of `CORE`


def draw() -> None:
    views = [{"link": r.name, "title": r.title, "question": r.question} for r in CORE]
    with address.links("previews"):
        mount.tool("previews", "stretch", views=views, scenes=_scenes_url())


@cache
def _scenes_url() -> str:
    """One file, which is the same for every visitor."""
    scenes = (_small(module.lesson(bundled(DEFAULT), View({})).scene()) for module in _LESSONS)
    packed = [pack(scene, plotly=channel.plotly_url()) for scene in scenes]
    content = json.dumps([(json.loads(each.json), each.values()) for each in packed])
    return runtime.serve_for_good(assets.packed(content.encode()), "previews")


def _small(scene: Scene) -> Scene:
    picture = [_unlabelled(scene.picture[0])]
    return replace(scene, picture=picture, controls=(), aside=(), answer=False, table=False)


def _unlabelled(panel: Panel) -> Panel:
    panel = structs.replace(panel, caption="", legend=())
    if isinstance(panel, panels.Grid):
        return structs.replace(panel, margins=False, pick=None)
    if not isinstance(panel, Plot):
        return panel
    layout = panel.figure["layout"]
    axes = {name: axis | {"visible": False} for name, axis in layout.items() if "axis" in name}
    lines = [trace for trace in panel.figure["data"] if trace.get("mode") != "markers"]
    return structs.replace(
        panel,
        figure={"data": lines, "layout": layout | axes | {"margin": dict.fromkeys("lrtb", 2)}},
        layers=[structs.replace(layer, legend=()) for layer in panel.layers],
    )
