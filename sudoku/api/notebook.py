"""How a notebook shows a result or a step.

The methods are given to their classes here, so that those plain types need not know how anything is drawn.
"""

from sudoku.explaining.steps import Step
from sudoku.result import Result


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
