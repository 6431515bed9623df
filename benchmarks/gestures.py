"""What a learner's hands can do to a lab, found from its page and timed."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from playwright.sync_api import Locator

from .course import SCREEN
from .stopwatch import Action, Stopwatch, there_and_back

# Sliders that make more work the further right they go.
COSTLY = ("steps", "step", "degree", "batch size")
QUIET_MS = 20


class Hands:
    def __init__(self, lab: Locator) -> None:
        self.lab, self.mouse = lab, lab.page.mouse
        self.watch = Stopwatch(lab.locator(SCREEN), QUIET_MS)
        self.watch.time(lambda: None)
        self.sliders = {
            slider.locator(".widget-label").inner_text(): slider.locator(".noUi-handle")
            for slider in lab.locator(".widget-slider").all()
        }
        self.boxes = lab.locator(".widget-checkbox").all()
        self.reset = lab.get_by_role("button", name="Reset")
        self._ticked = [box.locator("input").is_checked() for box in self.boxes]

    def go_to_defaults(self) -> None:
        self.watch.time(self.reset.click)
        for box, ticked in zip(self.boxes, self._ticked, strict=True):
            self.watch.time(partial(box.locator("input").set_checked, ticked))

    def go_to_far_end(self) -> bool:
        """The most steps, the highest degree, every box ticked. False if the lab has none."""
        self.go_to_defaults()
        costly = [handle for name, handle in self.sliders.items() if name in COSTLY]
        moves = [partial(handle.press, "End") for handle in costly]
        moves += [partial(box.locator("input").check) for box in self.boxes]
        for move in moves:
            self.watch.time(move)
        return bool(moves)

    def controls(self) -> Iterator[tuple[str, list[Action]]]:
        """Each control's name, and two moves of which the second undoes the first."""
        for name, handle in self.sliders.items():
            yield name, there_and_back(handle)
        for box in self.boxes:
            box.locator("input").focus()
            yield f"☑ {box.inner_text().strip()}", [partial(self.lab.page.keyboard.press, " ")] * 2
        menus = self.lab.locator(".widget-dropdown:visible")
        taken = {menu.input_value() for menu in menus.locator("select").all()}
        for menu in menus.all():
            choose = menu.locator("select")
            free = [o for o in choose.locator("option").all_inner_texts() if o not in taken]
            labels = free[-1], choose.locator("option:checked").inner_text()
            name = f"menu {menu.locator('label').inner_text()}"
            yield name, [partial(choose.select_option, label=label) for label in labels]
        if self.lab.locator(".gd-draggable").count():
            yield "drag on the picture", self._grab_picture()
            self.watch.time(self.mouse.up)

    def presets(self) -> Iterator[tuple[str, list[Action]]]:
        """Each preset's button, and Reset."""
        self.watch.time(self.reset.click)
        for button in self.reset.locator("xpath=following-sibling::button").all():
            moves: list[Action] = [partial(each.press, "Enter") for each in (button, self.reset)]
            yield f"button {button.inner_text()}", moves

    def _grab_picture(self) -> list[Action]:
        """Press on the first panel that answers, and leave the button down."""
        picture = self.lab.locator(".gd-picture")
        picture.scroll_into_view_if_needed()
        box: Any = picture.bounding_box()
        y = box["y"] + 0.4 * box["height"]
        for across in (0.85, 0.75, 0.5, 0.25, 0.15):
            x = box["x"] + across * box["width"]
            self.mouse.move(x, y)
            if self.watch.time(self.mouse.down).changes:
                return [partial(self.mouse.move, x + shift, y + shift) for shift in (12, 0)]
            self.mouse.up()
        raise RuntimeError("No panel of this lab answers a click.")

    def fast_drag(self) -> tuple[str, float, bool]:
        """Sweep the first slider at a move a frame: its name, the lag, and if the end is right."""
        name, handle = next(iter(self.sliders.items()))
        handle.hover()
        track: Any = handle.locator("xpath=../..").bounding_box()
        self.watch.time(self.mouse.down)

        def sweep() -> None:
            # The last move is a long one, so that it changes even a slider with few notches.
            for share in (*np.linspace(0.1, 0.9, 15), *np.linspace(0.9, 0.1, 15), 0.6):
                self.mouse.move(track["x"] + share * track["width"], track["y"])

        lap = self.watch.time(sweep)
        shown = self.watch.content()
        self.watch.time(self.mouse.up)
        for move in there_and_back(handle):
            self.watch.time(move)
        return name, lap.changes[-1] - lap.inputs[-1], shown == self.watch.content()

    def play(self) -> tuple[float, float, bool]:
        """Play a whole run: frames a second, the longest pause, and if it ends on the last step."""
        end = self.watch.content()
        button = self.lab.locator(".widget-play button").first

        def whole_run() -> None:
            button.click()
            for icon in ("pause", "play"):
                button.locator(f".fa-{icon}").wait_for(state="attached")

        frames = self.watch.time(whole_run).frames
        if len(frames) < 2:
            raise RuntimeError(f"Play showed nothing:\n{self.watch.picture.inner_text()}")
        rate = 1000 * (len(frames) - 1) / (frames[-1] - frames[0])
        return rate, float(np.diff(frames).max()), end == self.watch.content()
