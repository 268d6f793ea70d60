"""Slow work for each of many items, on several threads."""

from sudoku.threads import as_ready

__all__ = ["as_ready"]
