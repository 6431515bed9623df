"""The exercises, their known mistakes, and the checker."""

from .catalogue import EXERCISES

__all__ = ["EXERCISES"]
