"""An address for each puzzle, that opens it in Sudoku Exchange's free player."""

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
        self.file.write("".join(f"{link_to(puzzle) if puzzle else status}\n" for puzzle, status in pairs).encode())
