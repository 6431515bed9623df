"""Reading the tables that people really save. docs/reading-files.md gives the rules."""

from .errors import TableError
from .reader import read_table
from .selection import numeric_columns, usable_rows

__all__ = ["TableError", "numeric_columns", "read_table", "usable_rows"]
