"""What there is to translate in a markdown cell: its paragraphs."""

import re
from collections.abc import Callable

# Given a message and the kind of text that it is, returns what to write in its place.
Translate = Callable[[str, str], str]

BOUNDARY = re.compile(
    r"""(
        ^[ ]*```.*?^[ ]*```[ ]*$            # a code fence
      | </?(?:details|summary)\b[^>]*>      # so that a summary is a message of its own
      | \n[ ]*(?=\n)                        # a blank line
    )""",
    re.MULTILINE | re.DOTALL | re.VERBOSE,
)
DISPLAY_FORMULA = re.compile(r"\$\$[^$]*\$\$")
TAG = re.compile(r"</?\w+\b[^>]*>")
DECIMAL = re.compile(r"\d\.\d")


def translate_markdown(source: str, translate: Translate) -> str:
    pieces = BOUNDARY.split(source)
    for index in range(0, len(pieces), 2):  # the odd pieces are the boundaries
        paragraph = pieces[index].strip()
        if needs_translating(paragraph):
            pieces[index] = pieces[index].replace(paragraph, translate(paragraph, "markdown"), 1)
    return "".join(pieces)


def needs_translating(paragraph: str) -> bool:
    """Words do, and so do decimal numbers, which French writes with a comma."""
    if DISPLAY_FORMULA.fullmatch(paragraph):
        return r"\text" in paragraph or bool(DECIMAL.search(paragraph))
    text = TAG.sub("", paragraph)
    return any(character.isalpha() for character in text) or bool(DECIMAL.search(text))
