"""Pictures of a puzzle, a result or a step: as SVG text, and as a notebook shows them.

The methods are given to their classes here, so that those plain types need not know how anything is drawn.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from sudoku.api.arguments import puzzle_of
from sudoku.engine.reasoning.position import Position
from sudoku.explaining.steps import Step
from sudoku.grid import PuzzleError
from sudoku.questions.scope import Scope
from sudoku.result import Result

if TYPE_CHECKING:
    from sudoku.grid import GridLike

TO_SVG = Scope("to_svg", marks=True, rules=True, entries=True, edits=True)


def to_svg(thing: GridLike | Result | Step) -> str:
    """A puzzle, a Result or a Step as the text of an SVG picture."""
    if isinstance(thing, Result):
        if (picture := _result_as_svg(thing)) is None:
            raise PuzzleError(f"a malformed record cannot be drawn: {thing.message}")
        return picture
    if isinstance(thing, Step):
        if (picture := _step_as_svg(thing)) is None:
            raise PuzzleError("only a step as `explain` gave it can be drawn")
        return picture
    return _puzzle_as_svg(thing)


def _puzzle_as_svg(grid: GridLike) -> str:
    from sudoku.writing.pictures.figures import grid_figure, position_figure
    from sudoku.writing.pictures.svg import as_svg

    puzzle = puzzle_of(grid, TO_SVG)
    if puzzle.has_marks:
        return as_svg(position_figure(Position.at(puzzle, givens_decide=False)))
    return as_svg(grid_figure(puzzle.givens, puzzle.cells, rules=puzzle.rules))


def _result_as_svg(result: Result) -> str | None:
    from sudoku.writing.pictures.figures import grid_figure
    from sudoku.writing.pictures.svg import as_svg

    if result.puzzle is None:
        return None
    shown, caption = result.solution_cells or result.puzzle.cells, f"{result.status}: {result.message}"
    return as_svg(grid_figure(result.puzzle.givens, shown, result.marked, caption, result.puzzle.rules))


def _step_as_svg(step: Step) -> str | None:
    from sudoku.writing.pictures.figures import step_figure
    from sudoku.writing.pictures.svg import as_svg

    return as_svg(step_figure(step._move)) if step._move else None


def teach_notebooks() -> None:
    Result._repr_svg_ = _result_as_svg  # type: ignore[attr-defined]
    Step._repr_svg_ = _step_as_svg  # type: ignore[attr-defined]
