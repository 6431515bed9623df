"""A lesson's cells in each language, before they are run. Both come from the English notebook."""

import ast
import hashlib
from collections import Counter
from copy import deepcopy
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from gdlib.language import set_language

from .code_messages import parse, translate_code
from .exercise_cells import fill_exercises, is_exercise_cell
from .markdown_messages import Translate, translate_markdown


def english_edition(path: Path) -> NotebookNode:
    """The lesson at `path`, with its exercise cells up to date and its ids set."""
    notebook = nbformat.read(path, as_version=4)
    notebook.nbformat_minor = 5
    fill_exercises(notebook)
    # An id follows its cell's text, so that inserting a cell changes no other.
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        digest = hashlib.sha256(cell.source.encode("utf-8")).hexdigest()[:8]
        seen[digest] += 1
        cell.id = digest if seen[digest] == 1 else f"{digest}-{seen[digest]}"
    return notebook


def translated_edition(english: NotebookNode, language: str, translate: Translate) -> NotebookNode:
    """`english` with each message passed through `translate`, and gdlib set to `language`."""
    notebook = deepcopy(english)
    for cell in notebook.cells:
        if not is_exercise_cell(cell):
            rewrite = translate_code if cell.cell_type == "code" else translate_markdown
            cell.source = rewrite(cell.source, translate)
    set_language(language)  # tasks and hints are in gdlib's own catalogs
    try:
        fill_exercises(notebook, lambda code: translate_code(code, translate))
    finally:
        set_language("en")
    first = next(cell for cell in notebook.cells if cell.cell_type == "code")
    first.source = with_language(first.source, language)
    return notebook


def with_language(source: str, language: str) -> str:
    """`source` with a call of gdlib.set_language after its imports."""
    imports = [node for node in parse(source).body if isinstance(node, ast.Import | ast.ImportFrom)]
    end = (imports[-1].end_lineno or 0) if imports else 0
    added = [] if "import gdlib" in map(ast.unparse, imports) else ["import gdlib"]
    lines = source.split("\n")
    lines[end:end] = [*added, "", f'gdlib.set_language("{language}")']
    return "\n".join(lines)
