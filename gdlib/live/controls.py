"""Sliders and buttons, made the same way for every lab."""

import math
from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import ipywidgets as widgets
import numpy as np
from traitlets import CFloat, CInt, Int, validate

# The kernel normally echoes each new value back to the page; that message would delay the frame.
QUIET = {"sync": True, "echo_update": False}


class Slider(widgets.SelectionSlider):
    """A slider over a list of numbers. Any other value snaps to the nearest of them.

    A FloatSlider would answer each value set from Python with a slightly different one,
    and that late answer can undo a newer click.
    """

    index = Int(0).tag(**QUIET)

    def __init__(self, label: str, values: Sequence[float], value: float) -> None:
        self.values = list(values)
        super().__init__(description=label, options=_labelled(values), value=self.nearest(value))

    def offer(self, values: Sequence[float], value: float) -> None:
        self.values = list(values)
        with self.hold_sync():
            self.options = _labelled(values)
            self.value = value

    def nearest(self, value: float) -> float:
        return self.values[round(self.share(value) * (len(self.values) - 1))]

    def share(self, value: float) -> float:
        """How far along the track `value` lies, from 0 to 1."""
        return float(np.interp(value, self.values, np.linspace(0, 1, len(self.values))))

    @validate("value")
    def _validate_value(self, proposal: Any) -> float:
        return self.nearest(proposal.value)


class LogSlider(widgets.FloatLogSlider):
    """A slider with fifty notches to each power of ten. Its value can also be typed."""

    NOTCH = 0.02
    value = CFloat(1.0).tag(**QUIET)

    def __init__(self, label: str, low: float, high: float, value: float) -> None:
        limits = {"min": math.log10(low), "max": math.log10(high)}
        super().__init__(value, description=label, step=self.NOTCH, **limits)

    def offer(self, low: float, high: float, value: float) -> None:
        with self.hold_sync():
            # The minimum may never exceed the maximum, even on the way.
            self.min = -300.0
            self.max = math.log10(high)
            self.min, self.value = math.log10(low), value

    def share(self, value: float) -> float:
        return (math.log10(value) - self.min) / (self.max - self.min)


class Counter(widgets.IntSlider):
    value = CInt(0).tag(**QUIET)

    def __init__(self, label: str, low: int, high: int, value: int) -> None:
        super().__init__(value, min=low, max=high, description=label)


class Play(widgets.Play):
    value = CInt(0).tag(**QUIET)


class Marked(widgets.VBox):
    """A slider with labelled marks under its track."""

    def __init__(self, control: Slider | LogSlider) -> None:
        self.control = control
        self.marks = widgets.HTML().add_class("gd-marks")
        super().__init__([control, self.marks])
        self.add_class("gd-marked")

    def mark(self, marks: dict[str, float]) -> None:
        """Show up to two marks, as {label: value}; their labels point away from each other."""
        spans: list[str] = []
        for label, value in sorted(marks.items(), key=lambda mark: -mark[1]):
            side, text = ("gd-before", f"{label} ▲") if spans else ("", f"▲ {label}")
            place = f"left:{self.control.share(value):.1%}"
            spans.append(f'<span class="{side}" style="{place}">{escape(text)}</span>')
        self.marks.value = "".join(spans)


def notches(low: float, high: float, step: float) -> list[float]:
    """The multiples of `step` from `low` to `high`, free of rounding noise."""
    counts = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return [float(f"{count * step:.12g}") for count in counts]


def slider(label: str, low: float, high: float, step: float, value: float) -> Slider:
    return Slider(label, notches(low, high, step), value)


def checkbox(label: str, value: bool = False) -> widgets.Checkbox:
    return widgets.Checkbox(value, description=label, indent=False)


def button(label: str, action: Callable[[], object]) -> widgets.Button:
    control = widgets.Button(description=label)
    control.on_click(lambda clicked: action())
    return control


def row(*children: widgets.Widget) -> widgets.HBox:
    return widgets.HBox(children).add_class("gd-row")


def _labelled(values: Sequence[float]) -> list[tuple[str, float]]:
    return [(f"{value:g}".replace("-", "−"), value) for value in values]
