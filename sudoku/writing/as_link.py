"""An address for each puzzle, that opens it in a free player: Sudoku Exchange, or SudokuPad for a variant."""

from sudoku.batch import Batch
from sudoku.grid import PuzzleError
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
        if any(puzzle.posed.has_marks for puzzle in report.batch.extended.values()):
            raise PuzzleError("a link cannot hold pencil marks; give the digits alone")
        pairs = zip(report.puzzles(), report.statuses(), strict=True)
        lines = [link_to(puzzle) if puzzle else status for puzzle, status in pairs]
        for index in sorted(report.batch.variants):
            lines[index] = self._variant_link(report.batch, index)
        self.write_lines(lines)

    def _variant_link(self, batch: Batch, index: int) -> str:
        from sudoku.variants.formats.sudokupad import sudokupad_link  # here, so that a classic puzzle loads none of it

        variant = batch.variants[index]
        try:
            return sudokupad_link(variant.givens, variant.rules)
        except PuzzleError as error:
            place = "" if self.style.single else f"line {batch.lines[index]}: "
            raise PuzzleError(f"{place}{error}; use another format, or print it") from None
