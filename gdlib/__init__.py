"""Gradient descent, small enough to read."""

from importlib import import_module
from typing import Any

from .datasets import data_path
from .language import set_language

__all__ = ["data_path", "set_language"]

# Loaded on first use, so that the mathematics needs NumPy alone.
_LAZY = {"check": ".exercises", "read_table": ".tables"}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'gdlib' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name], __name__), name)
