"""Markdown tables, and the machine that they were measured on."""

import os
import platform
import sys
from collections.abc import Iterable, Sequence
from importlib.metadata import version

import psutil

LIBRARIES = ("jupyterlab", "ipykernel", "ipywidgets", "anywidget", "matplotlib", "numpy")


def print_machine(browser_version: str, *libraries: str) -> None:
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    versions = ", ".join(f"{name} {version(name)}" for name in (*LIBRARIES, *libraries))
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, load {psutil.getloadavg()[0]:.1f}. "
        f"Python {platform.python_version()}, headless Chromium {browser_version}, {versions}."
    )


def print_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n")
    for row in (columns, ["---"] * len(columns), *rows):
        cells = (f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)


def against(ratio: float, target: float, at_most: bool = False) -> str:
    met = ratio <= target if at_most else ratio >= target
    bound = "at most" if at_most else "at least"
    return f"{ratio:.2f}× ({bound} {target:g}×: {'met' if met else 'missed'})"


def progress(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
