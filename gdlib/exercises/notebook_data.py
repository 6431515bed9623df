"""Recognise a function that is right on the notebook's own data, and on nothing else."""

import inspect
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice, product
from types import CodeType
from typing import Any

import numpy as np

from ..datasets import data_path
from ..language import N_
from .common_mistakes import FIXED_M, PER_EXAMPLE
from .model import Array, Case, Exercise, Function, Mistake
from .running import agree, as_numbers, attempt, evaluate
from .samples import scattered

NOTEBOOK_VARIABLES = Mistake(
    "notebook_variables",
    N_("Your code seems to use the notebook's variables in place of its own arguments."),
    N_(
        "It is right on the notebook's data only. Check that each name in it is an argument, "
        "spelt the same way, or is set inside the function."
    ),
)
MOST_ROWS = 1000
MOST_TRIALS = 24
TRIAL_SECONDS = 0.5


def tied_to_notebook(exercise: Exercise, function: Function) -> Mistake | None:
    """The mistake, if `function` is right on the notebook's data and wrong on a near copy."""

    def is_right(case: Case) -> bool:
        try:
            wanted = evaluate(exercise.solution, case)
        except (ValueError, ArithmeticError):  # The notebook's variables need not fit together.
            return False
        value = attempt(function, case, TRIAL_SECONDS).value
        return bool(np.isfinite(wanted).all()) and agree(value, wanted)

    for case in islice(filter(is_right, islice(_suspects(exercise, function), MOST_TRIALS)), 3):
        rows = np.arange(_row_count(case))
        if not is_right(_with_rows(_nudged(case), rows // 2 * 2)):
            return NOTEBOOK_VARIABLES
        if len(rows) and not is_right(_with_rows(case, np.append(rows, 0))):
            return FIXED_M
    return None


def _suspects(exercise: Exercise, function: Function) -> Iterator[Case]:
    """Cases made of the lesson's data, or of what the function reads from outside itself."""
    template = exercise.cases[0]
    outside = _outside_numbers(function)
    named = {
        name: value if value.ndim else type(template[name])(value)
        for name, value in outside.items()
        if name in template and _fits(value, template[name])
    }
    arrays = [value for value in outside.values() if value.ndim]
    counts = [int(value) for value in outside.values() if not value.ndim and value % 1 == 0]
    per_example = [name for name in template if name in PER_EXAMPLE]
    if named:
        yield template | named
    for count in dict.fromkeys([*map(len, arrays), *counts]):
        if per_example and 3 <= count <= MOST_ROWS:
            base = _with_rows(template, scattered(count, 0, 2.99).astype(int) if count > 3 else ...)
            choices = [
                [base[name], *(a for a in arrays if len(a) == count and _fits(a, base[name]))]
                for name in per_example
            ]
            for chosen in product(*choices):
                yield _with_fitting_theta(
                    base | dict(zip(per_example, chosen, strict=True)) | named
                )
    if "x" in template:
        yield template | {name: data for name, data in _engel().items() if name in template} | named


def _outside_numbers(function: Function) -> dict[str, Array]:
    """The numbers and arrays that `function`, or a helper of it, takes from the notebook."""
    found: dict[str, Array] = {}
    functions = [function] if inspect.isfunction(function) else []
    for each in functions:
        for name, value in _outside_values(each):
            if inspect.isfunction(value) and value.__globals__ is each.__globals__:
                functions += [value] * (value not in functions)
            elif np.size(numbers := as_numbers(value)) and numbers is not None:
                found[name] = numbers
    return found


def _outside_values(function: Any) -> Iterator[tuple[str, Any]]:
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # Not assigned yet.
            yield name, cell.cell_contents
    # Comprehensions have code objects of their own, which inspect.getclosurevars overlooks.
    codes = [function.__code__]
    for code in codes:
        codes += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
        yield from (
            (n, function.__globals__[n]) for n in code.co_names if n in function.__globals__
        )


@cache
def _engel() -> dict[str, Array]:
    x, y = np.loadtxt(data_path("engel.csv"), delimiter=",", skiprows=1, encoding="utf-8").T
    return {"x": x, "y": y}


def _fits(value: Array, argument: Any) -> bool:
    is_numeric = isinstance(argument, int | float | np.ndarray)
    return is_numeric and value.ndim == np.ndim(argument) and bool(np.isfinite(value).all())


def _row_count(case: Case) -> int:
    return min((len(case[name]) for name in PER_EXAMPLE if name in case), default=0)


def _with_rows(case: Case, rows: Any) -> Case:
    return case | {name: case[name][rows] for name in PER_EXAMPLE if name in case}


def _with_fitting_theta(case: Case) -> Case:
    if "X" not in case:
        return case
    return case | {"theta": np.resize(case["theta"], case["X"].shape[1])}


def _nudged(case: Case) -> Case:
    """`case` with every argument but the data slightly changed."""
    return case | {
        name: value + 1 if isinstance(value, int) else value * 0.9 + 0.001
        for name, value in case.items()
        if name not in (*PER_EXAMPLE, "calls") and isinstance(value, int | float | np.ndarray)
    }
