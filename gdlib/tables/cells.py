"""What one cell holds: a number, a missing value or text."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

# These become NaN. Other ways to say "no value" keep their text, to be shown to the learner.
BLANKS = ("", "NA", "NaN", "nan")
_NO_VALUE = re.compile(r"|n[./]?[ad]\.?|nan|null|none|missing|[-–—?.]+|#\S+[!?A]|[-+]?inf", re.I)

_GAPS = " '’\u00a0\u202f"  # between thousands
_WHOLE = {
    ".": rf"\d+|[1-9]\d?\d?((,\d\d)*(,\d\d\d)+|([{_GAPS}]\d\d\d)+)",
    ",": rf"\d+|[1-9]\d?\d?((\.\d\d\d)+|([{_GAPS}]\d\d\d)+)",
}
_NUMBER = {
    ".": re.compile(rf"[-+]?(({_WHOLE['.']})(\.\d*)?|\.\d+)([eE][-+]?\d+)?"),
    ",": re.compile(rf"[-+]?(({_WHOLE[',']})(,\d+)?|,\d+)([eE][-+]?\d+)?"),
}
_TO_PYTHON = {".": str.maketrans("", "", _GAPS + ","), ",": str.maketrans(",", ".", _GAPS + ".")}
_TYPOGRAPHY = str.maketrans("−–", "--")
_ACCOUNTANTS_MINUS = re.compile(r"^\(([^-+]+)\)$|^([^-+]+)-$")
_UNIT = re.compile(
    r"(?<=^[-+(])[$€£¥₹] ?|^[$€£¥₹] ?|(?<=\d) ?([$€£¥₹%]|[°a-zµμΩ/]{1,5}[²³]?)$", re.I
)


def plain_number(text: str, mark: str) -> float:
    """The value of digits with this decimal mark and any thousands marks, or else NaN."""
    return float(text.translate(_TO_PYTHON[mark])) if _NUMBER[mark].fullmatch(text) else math.nan


def readings(text: str) -> dict[str, float]:
    """The number that `text` spells under each decimal mark: none, one or both."""
    if not text.isascii() and not any(unicodedata.category(c) == "No" for c in text):  # not 10²
        text = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)
    text = text.strip()
    if text.endswith((")", "-")):
        text = _ACCOUNTANTS_MINUS.sub(r"-\1\2", text)
    return {mark: value for mark in ".," if not math.isnan(value := plain_number(text, mark))}


def split_unit(text: str) -> tuple[str, str]:
    """Take "12 kg" apart as ("12", "kg"), and "$5" as ("5", "$")."""
    text = " ".join(text.split())
    unit = _UNIT.search(text)
    return (text[: unit.start()] + text[unit.end() :], unit[0].strip()) if unit else (text, "")


@lru_cache(maxsize=4096)
def is_number(text: str) -> bool:
    return bool(readings(split_unit(text)[0]))


def is_missing(text: str) -> bool:
    return bool(_NO_VALUE.fullmatch(text))


def is_word(text: str) -> bool:
    return not is_missing(text) and not is_number(text)


def decimal_mark(texts: Iterable[str]) -> str | None:
    """The mark shown by nearly all the cells that can be read in only one way, such as 1,5."""
    spellings = (readings(split_unit(text)[0]) for text in texts)
    votes = Counter(mark for found in spellings if len(found) == 1 for mark in found)
    return next((mark for mark in votes if votes[mark] >= 0.75 * votes.total()), None)
