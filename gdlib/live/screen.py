"""The widget that shows a picture's layers and a few lines of text, and reports the pointer."""

from pathlib import Path

import anywidget
import traitlets

HERE = Path(__file__).parent


class Screen(anywidget.AnyWidget):
    _esm = (HERE / "screen.js").read_text(encoding="utf-8")
    _css = (HERE / "screen.css").read_text(encoding="utf-8")

    background: traitlets.List = traitlets.List().tag(sync=True)
    size = traitlets.List(traitlets.Float()).tag(sync=True)
    # Layers, lines and tone travel together, so that a frame is one message.
    frame = traitlets.Dict().tag(sync=True)
    lab_widgets = traitlets.List(traitlets.Unicode()).tag(sync=True)
    draggable = traitlets.Bool(False).tag(sync=True)
    # A trait rather than an event: while the kernel is busy, only the newest value is kept.
    pointer = traitlets.Dict().tag(sync=True, echo_update=False)
