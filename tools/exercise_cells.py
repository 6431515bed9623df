"""The three cells of an exercise, written from its one source in gdlib.exercises."""

import re
from collections.abc import Callable
from typing import Any

from nbformat import NotebookNode

from gdlib.language import _


def fill_exercises(notebook: NotebookNode, rewrite_code: Callable[[str], str] = str) -> None:
    """Rewrite every exercise cell in gdlib's current language, its code through `rewrite_code`."""
    for cell in filter(is_exercise_cell, notebook.cells):
        from gdlib.exercises import EXERCISES

        name = cell.metadata.get("gdlib", {}).get("exercise")
        if name not in EXERCISES:
            raise ValueError(f"There is no exercise {name!r}. There are: {', '.join(EXERCISES)}.")
        exercise, tags = EXERCISES[name], cell.metadata.get("tags", [])
        if "exercise-task" in tags:
            cell.source = task(exercise)
        elif "exercise-code" in tags:
            cell.source = rewrite_code(exercise.starter.strip())
        elif "exercise-hints" in tags:
            cell.source = hints(exercise, rewrite_code(exercise.solution_source.strip()))
        else:
            raise ValueError(f"A cell of {name!r} lacks its tag: exercise-task, -code or -hints.")


def is_exercise_cell(cell: NotebookNode) -> bool:
    tagged = any(tag.startswith("exercise-") for tag in cell.metadata.get("tags", []))
    return tagged or "exercise" in cell.metadata.get("gdlib", {})


def task(exercise: Any) -> str:
    function = re.findall(r"^(?:def|class) (\w+)", exercise.starter, re.MULTILINE)[-1]
    heading = _("Exercise: `{function}`").format(function=function)
    return f"### {heading}\n\n{_(exercise.task).strip()}"


def hints(exercise: Any, solution: str) -> str:
    """Each hint holds the next, so that they unfold one at a time, and the solution last."""
    inner = details(_("Solution"), f"```python\n{solution}\n```", ' class="solution"')
    for number, hint in reversed(list(enumerate(exercise.hints, start=1))):
        inner = details(_("Hint {number}").format(number=number), f"{_(hint).strip()}\n\n{inner}")
    return inner


def details(summary: str, body: str, attributes: str = "") -> str:
    # Without the blank lines, the body would be read as HTML and not as markdown.
    return f"<details{attributes}><summary>{summary}</summary>\n\n{body}\n\n</details>"
