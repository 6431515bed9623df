"""Sliders and buttons, made the same way for every lab."""

import math
from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import ipywidgets as widgets
import numpy as np
from traitlets import CInt, Int, Tuple, validate

# The kernel normally echoes each new value back to the page; that message would delay the frame.
QUIET = {"sync": True, "echo_update": False}


class _RangeApart(widgets.Widget):
    """Sends a slider's range and its handle in two messages, the handle always within the range.

    Otherwise the page keeps the old range, or cuts the value short and sends that back.
    """

    RANGE, HANDLE = "max", "value"

    def open(self) -> None:
        self._max_sent = self.max
        super().open()

    def send_state(self, key: Any = None) -> None:
        if isinstance(key, set) and self.RANGE in key:
            first = self.RANGE if self.max > self._max_sent else self.HANDLE
            super().send_state(first)
            key = key - {first}
        super().send_state(key)
        self._max_sent = self.max


class Slider(_RangeApart, widgets.SelectionSlider):
    """A slider over a list of numbers. Any other value snaps to the nearest of them.

    A FloatSlider or a FloatLogSlider would answer each value set from Python with a slightly
    different one, and that late answer changes the run, or undoes a newer click.
    """

    RANGE, HANDLE = "_options_labels", "index"
    DIGITS = 6
    index = Int(0).tag(**QUIET)
    _options_labels: Tuple = Tuple(read_only=True).tag(sync=True)  # Unchecked, which is quicker.

    def __init__(self, label: str, values: Sequence[float], value: float) -> None:
        self.values = list(values)
        super().__init__(description=label, options=self._labelled(), value=self.nearest(value))

    @property
    def max(self) -> int:
        """The last index."""
        return len(self.values) - 1

    def offer(self, values: Sequence[float], value: float) -> None:
        with self.hold_sync():
            if list(values) != self.values:
                self.values = list(values)
                self.options = self._labelled()
            self.value = value

    def nearest(self, value: float) -> float:
        return self.values[round(self.share(value) * self.max)]

    def share(self, value: float) -> float:
        """How far along the track `value` lies, from 0 to 1."""
        return float(np.interp(value, self.values, np.linspace(0, 1, len(self.values))))

    def _labelled(self) -> list[tuple[str, float]]:
        return [(f"{v:.{self.DIGITS}g}".replace("-", "−"), v) for v in self.values]

    @validate("value")
    def _validate_value(self, proposal: Any) -> float:
        return self.nearest(proposal.value)


class LogSlider(Slider):
    """A slider with fifty notches to each power of ten. It also stops at each of `stops`."""

    DIGITS = 4

    def __init__(
        self, label: str, low: float, high: float, value: float, stops: Sequence[float] = ()
    ) -> None:
        super().__init__(label, log_notches(low, high, [value, *stops]), value)


class Counter(_RangeApart, widgets.IntSlider):
    """It keeps its echo, which undoes a frame of Play that was on its way when a hand moved it."""

    def __init__(self, label: str, low: int, high: int, value: int) -> None:
        super().__init__(value, min=low, max=high, description=label)


class Play(widgets.Play):
    value = CInt(0).tag(**QUIET)


class Marked(widgets.VBox):
    """A slider with labelled marks under its track."""

    def __init__(self, control: Slider) -> None:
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


def log_notches(low: float, high: float, stops: Sequence[float]) -> list[float]:
    """Three-digit numbers, fifty to each power of ten. A stop replaces the one beside it."""
    powers = notches(math.log10(low), math.log10(high), 0.02)
    free = (p for p in powers if all(abs(p - math.log10(stop)) > 0.01 for stop in stops))
    return sorted({*stops, *(float(f"{10**power:.3g}") for power in free)})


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
