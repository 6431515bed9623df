"""Markdown, formulas and code as HTML that needs no script and no network."""

import re
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

# Colours that keep enough contrast on paper.
CODE_FORMATTER = HtmlFormatter(nowrap=True, style="xcode")
CODE_STYLES = "\n".join(CODE_FORMATTER.get_token_style_defs("code"))
SUMMARY = re.compile(r"(?<=<summary>).*?(?=</summary>)")
REWRITES = {
    r"\{aligned\}": "{split}",  # the same layout, by the name that latex2mathml knows
    r"(\\(?:log|ln|exp))(?= )": r"\\,\1\\,",  # or "log p" reads "logp"
    r"\\[bB]igg?[lr]?\b": "",  # Chromium misplaces an enlarged bracket that bears an exponent
}


def python_html(code: str) -> str:
    return highlight(code, PythonLexer(), CODE_FORMATTER)


def fence_html(code: str, language: str, attributes: str) -> str:
    return python_html(code) if language == "python" else ""  # "" leaves it as plain text


def formula_html(latex: str, options: dict[str, Any]) -> str:
    for pattern, replacement in REWRITES.items():
        latex = re.sub(pattern, replacement, latex)
    return convert(latex, display="block" if options["display_mode"] else "inline")


MARKDOWN = (
    MarkdownIt("commonmark", {"highlight": fence_html})
    .enable("table")
    .use(dollarmath_plugin, double_inline=True, allow_labels=False, renderer=formula_html)
)


def markdown_html(source: str) -> str:
    # A <summary> is raw HTML to markdown, but Jupyter typesets the formulas in it.
    source = SUMMARY.sub(lambda text: MARKDOWN.renderInline(text[0]), source)
    return MARKDOWN.render(source)
