"""The words that the library's keywords take, spelled out so that a type checker catches a slip."""

from typing import Literal, TypeAlias

from sudoku.result import Grade

By: TypeAlias = Literal["puzzle", "solution"]
Errors: TypeAlias = Literal["raise", "coerce"]
GradeName: TypeAlias = Literal["easy", "medium", "hard", "expert"] | Grade  # a rating's own grade will do
InputFormatName: TypeAlias = Literal["lines", "text", "table", "json"]
Symmetry: TypeAlias = Literal["none", "rotate180", "rotate90", "mirror", "flip", "diagonal"]
