"""What there is to translate in a code cell: comments, docstrings and the strings it shows."""

import ast
import io
import json
import re
import textwrap
import tokenize
from collections.abc import Iterator
from dataclasses import dataclass, replace

from .markdown_messages import Translate

SHOWING_FUNCTIONS = {"print", "xlabel", "ylabel", "title", "suptitle"}  # and ax.set_xlabel…
SHOWING_KEYWORDS = {"label", "xlabel", "ylabel", "title"}
PLACEHOLDER = re.compile(r"\{\{|\}\}|\{(?:[^{}]|\{[^{}]*\})*\}|[{}]")
WORD = re.compile(r"[A-Za-z]{2}")
DIRECTIVE = re.compile(r"# *(noqa|type:|fmt:|ruff:|NBVAL_)")
MAGIC = re.compile(r"^[%!](?=\w)", re.MULTILINE)


@dataclass(frozen=True)
class Message:
    """Text that lies at source[start:end]."""

    start: int
    end: int
    kind: str
    text: str


def translate_code(source: str, translate: Translate) -> str:
    messages = sorted([*comments(source), *strings(source)], key=lambda message: message.start)
    pieces, done = [], 0
    for message in messages:
        if message.start < done or not WORD.search(PLACEHOLDER.sub("", message.text)):
            continue
        text = translate(message.text, message.kind)
        if text != message.text:
            indent = " " * len(source[: message.start].rpartition("\n")[2])
            pieces += [source[done : message.start], as_code(text, message.kind, indent)]
            done = message.end
    return "".join(pieces) + source[done:]


def as_code(text: str, kind: str, indent: str) -> str:
    """`text` written so that it stays text, whatever quotes or line breaks it holds."""
    if kind == "comment":
        return f"\n{indent}".join(f"# {line}".rstrip() for line in text.splitlines())
    if kind == "docstring":
        text = re.sub(r'\\|"(?="|$)', r"\\\g<0>", text)
        closing = '\n"""' if "\n" in text else '"""'
        return textwrap.indent('"""' + text + closing, indent).lstrip()
    # A JSON string is also a Python string, in the double quotes that the lessons use.
    return ("f" if kind == "f-string" else "") + json.dumps(text, ensure_ascii=False)


def parse(source: str) -> ast.Module:
    """The cell's syntax tree, with IPython's % and ! lines passed over."""
    return ast.parse(MAGIC.sub("#", source))


def line_start(source: str, number: int) -> int:
    return sum(len(line) + 1 for line in source.split("\n")[: number - 1])


def comments(source: str) -> list[Message]:
    """Each comment; one that runs over several whole lines is a single message."""
    found: list[Message] = []
    continues_at = None
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type != tokenize.COMMENT or DIRECTIVE.match(token.string):
            continue
        line, column = token.start
        start = line_start(source, line) + column
        end, text = start + len(token.string), token.string.removeprefix("#").strip()
        alone = not token.line[:column].strip()
        if alone and token.start == continues_at:
            found[-1] = replace(found[-1], end=end, text=f"{found[-1].text}\n{text}")
        else:
            found.append(Message(start, end, "comment", text))
        continues_at = (line + 1, column) if alone else None
    return found


def strings(source: str) -> Iterator[Message]:
    for node in ast.walk(parse(source)):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and (text := ast.get_docstring(node)):
            yield Message(*span(source, node.body[0]), "docstring", text)
        elif isinstance(node, ast.Call):
            name = ast.unparse(node.func).rpartition(".")[2].removeprefix("set_")
            shown = [keyword.value for keyword in node.keywords if keyword.arg in SHOWING_KEYWORDS]
            for argument in shown + (node.args if name in SHOWING_FUNCTIONS else []):
                yield from literals(source, argument)


def literals(source: str, node: ast.expr) -> Iterator[Message]:
    """The strings that `node` shows. A key, as in `cars["weight"]`, is code and not one of them."""
    match node:
        case ast.Constant(value=str(text)):
            yield Message(*span(source, node), "string", text)
        case ast.JoinedStr(values=parts):
            yield Message(*span(source, node), "f-string", "".join(map(template_part, parts)))
        case ast.IfExp(body=left, orelse=right) | ast.BinOp(left=left, right=right):
            yield from literals(source, left)
            yield from literals(source, right)


def template_part(part: ast.expr) -> str:
    if isinstance(part, ast.Constant):
        return str(part.value).replace("{", "{{").replace("}", "}}")
    return ast.unparse(part)


def span(source: str, node: ast.expr | ast.stmt) -> tuple[int, int]:
    # ast counts columns in bytes, and θ takes two.
    line = line_start(source, node.lineno)
    start = line + len(source[line:].encode("utf-8")[: node.col_offset].decode("utf-8"))
    return start, start + len(ast.get_source_segment(source, node) or "")
