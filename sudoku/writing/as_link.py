"""An address for each puzzle, that opens it in a free player.

That is Sudoku Exchange for givens alone, and SudokuPad for a puzzle with rules, a title, an author or a solution.
"""

from sudoku.engine.solving.solve import solve_one
from sudoku.grid import Cells, PuzzleError, cells_from_string
from sudoku.puzzle import Puzzle
from sudoku.report import Report
from sudoku.result import Result, Status
from sudoku.variants.rule import NO_BLURB, Blurb
from sudoku.writing import Told, Writer
from sudoku.writing.publishing import SOLUTION_LEFT_OUT, Publishing, remarks_on


def link_to(puzzle: str) -> str:
    return "https://sudokuexchange.com/play/?s=" + puzzle.replace(".", "0")


class FormatWriter(Writer):
    def shows_reasons(self, report: Report) -> bool:
        return False

    def tell(self, told: Told) -> None:
        text = told.grid_to_link()
        self.write_lines([self._link(_puzzle_of(text, told.blurb))] if text else told.lines(self.style))

    def write(self, report: Report) -> None:
        """A puzzle that no link can hold stops the run, after the links before it."""
        batch, texts = report.batch, report.puzzles()
        lines = [link_to(text) if text else status for text, status in zip(texts, report.statuses(), strict=True)]
        is_plain_run = self.style.publishing == Publishing()
        for index in sorted({*batch.extended, *batch.blurbs}) if is_plain_run else range(len(report)):
            try:
                if index in batch.extended and batch.extended[index].posed.has_marks:
                    raise PuzzleError("a link cannot hold pencil marks; give the digits alone")
                if text := texts[index]:
                    lines[index] = self._link(_puzzle_of(text, batch.blurbs.get(index, NO_BLURB)), report, index)
            except PuzzleError as error:
                self.write_lines(lines[:index])
                place = "" if self.style.single else f"line {batch.lines[index]}: "
                raise PuzzleError(f"{place}{error}") from None
        self.write_lines(lines)

    def _link(self, puzzle: Puzzle, report: Report | None = None, index: int = 0) -> str:
        publishing = self.style.publishing
        self.remarks |= {remark: remark for remark in remarks_on(puzzle.blurb, puzzle.givens, puzzle.rules)}
        if puzzle.blurb.had_solution and not publishing.with_solution:
            self.remarks[SOLUTION_LEFT_OUT] = SOLUTION_LEFT_OUT
        blurb = publishing.blurb_for(puzzle.blurb, puzzle.givens, puzzle.rules)
        if not (puzzle.rules or blurb.has_text or publishing.with_solution):
            return link_to(puzzle.as_text())
        from sudoku.variants.formats.sudokupad import sudokupad_link  # here, so that givens alone load none of it

        solution = _only_solution(_verdict_on(puzzle, report, index)) if publishing.with_solution else None
        try:
            return sudokupad_link(puzzle.givens, puzzle.rules, blurb, solution)
        except PuzzleError as error:
            raise PuzzleError(f"{error}; use another format, or print it") from None


def _puzzle_of(text: str, blurb: Blurb) -> Puzzle:
    """From the text that a command gives as its `puzzle`, which may have other givens and clues than its input."""
    cells, _, rules = text.partition(" ")
    puzzle = Puzzle(cells_from_string(cells), blurb=blurb)
    if not rules:
        return puzzle
    from sudoku.variants.formats.text import read_rules

    return puzzle._replace(rules=read_rules(rules))


def _verdict_on(puzzle: Puzzle, report: Report | None, index: int) -> Result:
    """The command's own, if it has searched this very puzzle to the end or has given up on it."""
    if report and index not in report.batch.faults and report.batch.puzzle(index).posed == puzzle:
        verdict = report.verdicts.result(index, puzzle)
        if verdict.status is Status.UNDECIDED or (verdict.status is Status.UNIQUE and verdict.solution_cells):
            return verdict
    return solve_one(puzzle)


def _only_solution(verdict: Result) -> Cells:
    """Any other stored solution would make SudokuPad reject a right answer."""
    if verdict.status is not Status.UNIQUE or not verdict.solution_cells:
        raise PuzzleError(f"--with-solution needs a proper puzzle, and this one is {verdict.status}: {verdict.message}")
    return verdict.solution_cells
