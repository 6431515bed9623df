"""Play and scrub through the steps of a run."""

import sys
from bisect import bisect_left
from typing import Any

import ipywidgets as widgets

from ..language import _
from . import controls
from .lab import Lab

MOST_FRAMES = 200
FRAME_MS = 25
SHORTEST_PLAY_MS = 4000


class Player:
    """Adds the control "shown" to a lab. It follows the lab's "steps" control, added before."""

    def __init__(self, lab: Lab) -> None:
        steps = lab["steps"]
        self.scrubber = controls.Counter(_("show step"), 0, steps, steps)
        self.play = widgets.Play(show_repeat=False)
        self._frames: list[int] = []
        self._fit_to(steps)
        lab.add("shown", self.scrubber)
        lab.buttons.children += (self.play,)
        # Reset and presets show the end of the run, however long it is.
        lab.defaults["shown"] = sys.maxsize
        lab.before_change("steps", self._fit_to)
        self.play.observe(self._on_play, "value")
        self.scrubber.observe(self._on_scrub, "value")

    @property
    def step(self) -> int:
        return self.scrubber.value

    def _fit_to(self, steps: int) -> None:
        # A descent does most of its travelling early, so playing starts slowly and speeds up.
        last = max(1, min(steps, MOST_FRAMES))
        self._frames = [max(n, round(steps * (n / last) ** 3)) for n in range(last + 1)]
        with self.play.hold_sync(), self.scrubber.hold_sync():
            self.play.playing = False
            self.play.interval = max(FRAME_MS, min(400, SHORTEST_PLAY_MS // last))
            self.play.max, self.play.value = last, last
            self.scrubber.max, self.scrubber.value = steps, steps

    def _on_play(self, change: Any) -> None:
        # Leave a step chosen by hand where it is, even if it lies between two frames.
        if bisect_left(self._frames, self.step) != change.new:
            self.scrubber.value = self._frames[change.new]

    def _on_scrub(self, change: Any) -> None:
        self.play.value = bisect_left(self._frames, self.step)
