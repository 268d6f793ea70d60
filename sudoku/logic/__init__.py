"""Solving as a person would: the techniques, the steps they give, and the grade they earn."""

from sudoku.logic.steps import Step, explain_cells, rate_cells

__all__ = ["Step", "explain_cells", "rate_cells"]
