"""A picture on a terminal: the progress through its pages, its grid as read, and questions about doubtful cells."""

from collections.abc import Collection

from sudoku.batch import Transcript
from sudoku.cli.console import STDERR, say, status_line, takes_colour, write
from sudoku.grid import CELL_NAMES, Cells
from sudoku.puzzle import Puzzle
from sudoku.questions.scope import Scope
from sudoku.writing.boxed import draw

GIVENS_QUESTION = "For each, type the puzzle's own digit, 0 if it has none there, or Enter if the reading is right."
ENTRIES_QUESTION = "For each, type the digit that you wrote, 0 for none, or Enter if the reading is right."


class TerminalViewer:
    """The reader's `Viewer` for one input. `scope` is the command's, or None for an input of answers."""

    def __init__(self, name: str, scope: Scope | None, may_ask: bool, quiet: bool) -> None:
        self.name, self.quiet = name, quiet
        self.has_own_board = scope is not None and scope.edits  # `play` shows the grid and its doubts itself
        self.may_ask = may_ask and not self.has_own_board
        self.uses_entries = scope is None or scope.entries

    def turn_page(self, number: int, count: int) -> None:
        if count > 1 and not self.quiet:
            status_line.show(f"reading page {number} of {count}")

    def show(self, title: str, transcript: Transcript) -> None:
        if not self.has_own_board:
            self._draw(title, transcript.puzzle, transcript.unsure)

    def ask_for_givens(self, title: str, transcript: Transcript) -> dict[int, int] | None:
        if not self.may_ask:
            return None
        self._draw(title, transcript.puzzle, transcript.unread_givens)
        return self._ask(GIVENS_QUESTION, transcript.unread_givens, transcript.puzzle.givens)

    def ask_for_entries(self, title: str, transcript: Transcript) -> dict[int, int] | None:
        if not (self.may_ask and self.uses_entries):
            return None
        self._draw(title, transcript.puzzle, transcript.unread_entries)
        return self._ask(ENTRIES_QUESTION, transcript.unread_entries, transcript.puzzle.entries)

    def _draw(self, title: str, puzzle: Puzzle, doubts: Collection[int]) -> None:
        colour, marked = takes_colour(STDERR), [CELL_NAMES[cell] for cell in doubts]
        say(f"{self.name}: {title}read as")
        write(draw(puzzle.givens, puzzle.cells, marked, colour, with_labels=True) + "\n")
        legend = []
        if puzzle.is_game:
            legend.append(f"Givens are {'bold' if colour else 'in [brackets]'}, and the other digits are entries.")
        if marked:
            legend.append("Cells in (parentheses) were hard to read.")
        if legend:
            say(" ".join(legend))

    def _ask(self, question: str, cells: Collection[int], read: Cells) -> dict[int, int] | None:
        """If the person ends the input, the cells stay unread and nothing more is asked."""
        say(question)
        try:
            return {cell: _ask_for_digit(CELL_NAMES[cell], read[cell]) for cell in cells}
        except EOFError:
            write("\n")
            self.may_ask = False
            return None


def _ask_for_digit(name: str, read: int) -> int:
    from sudoku.cli.prompt import ask

    while True:
        typed = ask(f"{name} [{read or 'blank'}]> ").strip().replace(".", "0")
        if not typed:
            return read
        if typed in list("0123456789"):
            return int(typed)
        say("Type one digit, or just Enter.")
