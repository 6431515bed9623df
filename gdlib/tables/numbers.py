"""Turning a column that still holds text into numbers."""

from collections import Counter

import numpy as np
import pandas as pd

from ..language import _
from .cells import BLANKS, OTHER_MARK, decimal_mark, is_number, readings, split_unit
from .errors import TableError

_SAMPLE_CELLS = 300


def sample(column: pd.Series) -> list[object]:
    """Filled cells from all through the column."""
    few = column.iloc[:: max(1, len(column) // _SAMPLE_CELLS)].dropna()
    if (
        2 * len(few) < _SAMPLE_CELLS < len(column)
        and (filled := column.dropna()).size < column.size
    ):
        return sample(filled)
    return few.tolist()


def is_float(cell: object) -> bool:
    return isinstance(cell, int | float) and not isinstance(cell, bool)


def holds_numbers(column: pd.Series) -> bool:
    """A word that comes back, such as "unknown", counts only once against the numbers."""
    cells = sample(column)
    words = [c for c in cells if not (is_float(c) or isinstance(c, str) and is_number(c))]
    return len(cells) - len(words) >= max(1, len(set(words)))


def text_cells(column: pd.Series) -> pd.Series:
    return column[np.array([type(cell) is str for cell in column.tolist()], bool)].astype(object)


def strip_unit(column: pd.Series) -> tuple[pd.Series, str]:
    """Take off a unit that is typed beside the numbers, if it is the same throughout."""
    numbers = [c for c in sample(column) if is_float(c) or isinstance(c, str) and is_number(c)]
    units = Counter(split_unit(str(cell))[1] for cell in numbers)
    unit = max(units, key=units.__getitem__)
    # Beside 5k or 5 %, a bare number is on another scale; beside $5 it is not.
    if not unit or "" in units and unit not in "$€£¥₹":
        return column, ""

    def strip(cell: object) -> object:
        number, its_unit = split_unit(str(cell))
        return number if its_unit == unit and readings(number) else cell

    return column.astype(object).map(strip), unit


def to_numbers(
    column: pd.Series, decimal: str | None, file_mark: str | None, notes: list[str]
) -> pd.Series:
    """Floats, and the original text wherever a cell is no number."""
    texts = text_cells(column)
    mark = decimal or decimal_mark(map(str, sample(texts))) or file_mark or decimal_mark(texts)
    values = pd.Series(np.nan, texts.index)
    if mark:  # pandas converts the plain cells, which leaves few for the loop
        plain = [("" if OTHER_MARK[mark] in t else t.replace(",", ".")) for t in texts.tolist()]
        values[:] = pd.to_numeric(np.array(plain, object), errors="coerce")

    left, thousands = texts[values.isna()], []
    read: dict[str, object] = {}
    for line, text in left.drop_duplicates().items():
        found = readings(text)
        if len(set(found.values())) > 1:
            if not mark:
                message = _(
                    "Line {line} has “{text}”, which could be {point:g} or {comma:g}. Say which "
                    'mark starts the decimals: decimal="." or decimal=",".'
                )
                point, comma = found["."], found[","]
                raise TableError(
                    message.format(line=line, text=text, point=point, comma=comma), "decimal"
                )
            thousands.append((text, found[mark]))
        if mark in found or found and not decimal:
            read[text] = found[mark] if mark in found else found.popitem()[1]
        else:
            read[text] = np.nan if text.strip() in BLANKS else text
    if thousands and not decimal:
        message = _("In the column “{name}”, “{text}” was read as {number:g}.")
        notes.append(message.format(name=column.name, text=thousands[0][0], number=thousands[0][1]))

    cells = column.to_numpy(object, copy=True)
    cells[column.index.get_indexer(texts.index)] = values.to_numpy()
    cells[column.index.get_indexer(left.index)] = [read[text] for text in left.tolist()]
    numbers_only = set(map(type, cells)) <= {float, int, type(None)}
    return pd.Series(cells, column.index, dtype=float if numbers_only else object)
