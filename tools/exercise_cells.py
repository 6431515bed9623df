"""The three cells of an exercise, written from its one source in gdlib.exercises."""

import re
from typing import Any

from nbformat import NotebookNode


def fill_exercises(notebook: NotebookNode) -> None:
    """Rewrite every exercise cell of `notebook`."""
    for cell in notebook.cells:
        name = cell.metadata.get("gdlib", {}).get("exercise")
        writers = [WRITERS[tag] for tag in cell.metadata.get("tags", []) if tag in WRITERS]
        if name is None and not writers:
            continue
        from gdlib.exercises import EXERCISES

        if name not in EXERCISES or len(writers) != 1:
            raise ValueError(
                f"An exercise cell needs one of the tags {list(WRITERS)} and one of the names "
                f"{list(EXERCISES)}. This one has {cell.metadata}."
            )
        cell.source = writers[0](EXERCISES[name])


def task_cell(exercise: Any) -> str:
    function = re.findall(r"^(?:def|class) (\w+)", exercise.starter, re.MULTILINE)[-1]
    return f"### Exercise: `{function}`\n\n{exercise.task.strip()}"


def code_cell(exercise: Any) -> str:
    return exercise.starter.strip()


def hints_cell(exercise: Any) -> str:
    """Each hint holds the next, so that they unfold one at a time, and the solution last."""
    solution = f"```python\n{exercise.solution_source.strip()}\n```"
    inner = details("Solution", solution, ' class="solution"')
    for number, hint in reversed(list(enumerate(exercise.hints, start=1))):
        inner = details(f"Hint {number}", f"{hint.strip()}\n\n{inner}")
    return inner


def details(summary: str, body: str, attributes: str = "") -> str:
    # Without the blank lines, the body would be read as HTML and not as markdown.
    return f"<details{attributes}><summary>{summary}</summary>\n\n{body}\n\n</details>"


WRITERS = {"exercise-task": task_cell, "exercise-code": code_cell, "exercise-hints": hints_cell}
