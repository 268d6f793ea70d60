"""An address for each puzzle, that opens it in a free player: Sudoku Exchange, or SudokuPad for a variant."""

from sudoku.grid import PuzzleError
from sudoku.puzzle import Puzzle
from sudoku.report import Report
from sudoku.writing import Told, Writer


def link_to(puzzle: str) -> str:
    return "https://sudokuexchange.com/play/?s=" + puzzle.replace(".", "0")


class FormatWriter(Writer):
    def shows_reasons(self, report: Report) -> bool:
        return False

    def tell(self, told: Told) -> None:
        grid = told.grid_to_link()
        self.write_lines([link_to(grid)] if grid else told.lines(self.style))

    def write(self, report: Report) -> None:
        """A puzzle that no link can hold stops the run, after the links before it."""
        batch, pairs = report.batch, zip(report.puzzles(), report.statuses(), strict=True)
        lines = [link_to(puzzle) if puzzle else status for puzzle, status in pairs]
        for index, puzzle in sorted(batch.extended.items()):
            try:
                lines[index] = _link_beyond_givens(puzzle) or lines[index]
            except PuzzleError as error:
                self.write_lines(lines[:index])
                place = "" if self.style.single else f"line {batch.lines[index]}: "
                raise PuzzleError(f"{place}{error}") from None
        self.write_lines(lines)


def _link_beyond_givens(puzzle: Puzzle) -> str | None:
    """None if the link of the givens will do, as for a game."""
    if puzzle.posed.has_marks:
        raise PuzzleError("a link cannot hold pencil marks; give the digits alone")
    if not puzzle.rules:
        return None
    from sudoku.variants.formats.sudokupad import sudokupad_link  # here, so that a classic puzzle loads none of it

    try:
        return sudokupad_link(puzzle.givens, puzzle.rules)
    except PuzzleError as error:
        raise PuzzleError(f"{error}; use another format, or print it") from None
