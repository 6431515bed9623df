"""Play and scrub through the steps of a run."""

import sys
from bisect import bisect_left
from collections.abc import Callable
from typing import Any, TypeVar

from ..language import _
from . import controls
from .lab import Lab

MOST_FRAMES = 250
FRAME_MS = 20
FEW_STEPS = 100  # A shorter run is played slowly, so that each step can be seen.
SLOW_PLAY_MS = 4000

Result = TypeVar("Result")


class Player:
    """Adds the control "shown" to a lab. It follows the lab's "steps" control, added before."""

    def __init__(self, lab: Lab) -> None:
        steps = lab["steps"]
        self._controls = lab.controls
        self._last_run: tuple[list[Any], Any] = [], None
        self.scrubber = controls.Counter(_("show step"), 0, steps, steps)
        self.play = controls.Play(show_repeat=False)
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

    def unless_scrubbing(self, run: Callable[[], Result]) -> Result:
        """Call `run`; or give its last result, if no control but the step shown has moved."""
        settings = [each.value for each in self._controls.values() if each is not self.scrubber]
        if settings != self._last_run[0]:
            self._last_run = settings, run()
        return self._last_run[1]

    def _fit_to(self, steps: int) -> None:
        # A descent does most of its travelling early, so playing starts slowly and speeds up.
        last = max(1, min(steps, MOST_FRAMES))
        self._frames = [max(n, round(steps * (n / last) ** 3)) for n in range(last + 1)]
        # Not the scrubber: the page would cut a value short if it read it before the new maximum.
        with self.play.hold_sync():
            self.play.playing = False
            self.play.interval = min(400, SLOW_PLAY_MS // last) if last < FEW_STEPS else FRAME_MS
            self.scrubber.max, self.play.max = steps, last
            self.scrubber.value, self.play.value = steps, last

    def about_the_end(self, verdict: str) -> str:
        """A verdict, with a reminder of what it describes if an earlier step is shown."""
        if self.step == self.scrubber.max:
            return verdict
        return _("After {steps} steps — {verdict}").format(steps=self.scrubber.max, verdict=verdict)

    def _frame_shown(self) -> int:
        return bisect_left(self._frames, self.step)

    def _on_play(self, change: Any) -> None:
        if change.new == self._frame_shown():
            return  # Leave a step chosen by hand where it is, even between two frames.
        # The stop button, and the last frame, end the playing in the same message.
        if self.play.playing or change.new in (0, self.play.max):
            self.scrubber.value = self._frames[change.new]
        else:  # This frame was already on its way when Reset stopped the playing.
            self.play.value = self._frame_shown()

    def _on_scrub(self, change: Any) -> None:
        if self.play.value != self._frame_shown():
            self.play.playing, self.play.value = False, self._frame_shown()
