"""A picture on a terminal: the progress through its pages, its grid as read, and questions about doubtful cells."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from sudoku.batch import Transcript
from sudoku.cli.console import STDERR, say, status_line, takes_colour, write
from sudoku.grid import CELL_NAMES, Cells, PuzzleError
from sudoku.puzzle import Puzzle
from sudoku.questions.scope import Scope
from sudoku.writing.boxed import cell_texts

if TYPE_CHECKING:
    from sudoku.photo.division import Division, Group

GIVENS_QUESTION = "For each, type the puzzle's own digit, 0 if it has none there, or Enter if the reading is right."
ENTRIES_QUESTION = "For each, type the digit that you wrote, 0 for none, or Enter if the reading is right."
REGION_QUESTION = "Type a region's nine cells, as in `r1c1-r1c5 r2c1-r2c4`. Enter changes nothing."
THIS_CAGE_QUESTION = (
    "Type the total of each cage below. If its cells are wrong, type them too, as in `r1c1 r1c2 15`. "
    "Enter changes nothing."
)
ANY_CAGE_QUESTION = (
    "Type one cell of a cage and the right total, as in `r1c1 15`. "
    "If its cells are wrong, type them all, as in `r1c1 r1c2 15`. Enter gives up."
)
MOST_QUESTIONS = 8  # with more doubtful groups than these, the person finds the wrong ones sooner in the drawing


class TerminalViewer:
    """The reader's `Viewer` for one input. `scope` is the command's, or None for an input of answers."""

    def __init__(self, name: str, scope: Scope | None, may_ask: bool, quiet: bool) -> None:
        self.name, self.quiet = name, quiet
        self.has_own_board = scope is not None and scope.edits  # `play` shows the grid and its doubts itself
        self.may_ask = may_ask
        self.uses_entries = scope is None or scope.entries

    def turn_page(self, number: int, count: int) -> None:
        if count > 1 and not self.quiet:
            status_line.show(f"reading page {number} of {count}")

    def show(self, title: str, transcript: Transcript) -> None:
        if not self.has_own_board:
            self._draw(title, transcript.puzzle, transcript.unsure)

    def ask_for_givens(self, title: str, transcript: Transcript) -> dict[int, int] | None:
        """The board marks a classic's unread givens, but it opens a variant only when that is known."""
        if not self.may_ask or (self.has_own_board and not transcript.puzzle.rules):
            return None
        self._draw(title, transcript.puzzle, transcript.unread_givens)
        return self._ask(GIVENS_QUESTION, transcript.unread_givens, transcript.puzzle.givens)

    def ask_for_entries(self, title: str, transcript: Transcript) -> dict[int, int] | None:
        if not (self.may_ask and self.uses_entries) or self.has_own_board:
            return None
        self._draw(title, transcript.puzzle, transcript.unread_entries)
        return self._ask(ENTRIES_QUESTION, transcript.unread_entries, transcript.puzzle.entries)

    def ask_for_division(self, title: str, transcript: Transcript, read: Division, amiss: str) -> Division | None:
        """First each doubtful group is asked about. If there is none, the person may correct any one."""
        if not self.may_ask:
            return None
        self._draw(title, transcript.puzzle, read.doubts, read)
        doubtful = [group for group in read.groups if group.is_doubtful]
        are_few = 0 < len(doubtful) <= MOST_QUESTIONS
        cage_question = THIS_CAGE_QUESTION if are_few else ANY_CAGE_QUESTION
        question = cage_question if read.is_of_cages else REGION_QUESTION
        say(f"That cannot be right: {amiss}. {question}")
        told = read
        try:
            for group in doubtful if are_few else [None]:
                is_as_read = group is None or group in told.groups
                if is_as_read and (answer := _ask_for_group(told, group, question)):
                    told = told.with_group(answer)
        except EOFError:
            write("\n")
            self.may_ask = False
            return None
        return told._replace(groups=tuple(group._replace(is_doubtful=False) for group in told.groups))

    def _draw(self, title: str, puzzle: Puzzle, doubts: Collection[int], division: Division | None = None) -> None:
        """`division` is drawn in place of the puzzle's own cages or regions."""
        from sudoku.variants.groupings import regions_of
        from sudoku.variants.judge import summary
        from sudoku.writing.frame import Frame

        if division is None:
            frame = Frame.of_rules(puzzle.rules, with_labels=True)
        elif division.is_of_cages:
            cages = [(group.cells, str(group.total or "?")) for group in division.groups]
            frame = Frame(regions_of(puzzle.rules), cages, with_labels=True)
        else:
            frame = Frame([group.cells for group in division.groups], with_labels=True)
        colour, marked = takes_colour(STDERR), [CELL_NAMES[cell] for cell in doubts]
        say(f"{self.name}: {title}read as")
        write(frame.draw(cell_texts(puzzle.givens, puzzle.cells, marked, colour)) + "\n")
        legend = [f"It has {summary(puzzle.rules)}."] if puzzle.rules else []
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


def _ask_for_group(division: Division, read: Group | None, question: str) -> Group | None:
    """None if the person keeps what was read. With no group to ask about, the answer must name its own cells."""
    from sudoku.cli.prompt import ask

    prompt = division.noun
    if read:
        if not division.may_keep_total(read):
            read = read._replace(total=None)
        prompt = " ".join(CELL_NAMES[cell] for cell in read.cells)
        prompt += f" [{read.total or '?'}]" if division.is_of_cages else ""
    while typed := ask(f"{prompt}> ").strip():
        try:
            return division.group_typed(typed, read)
        except PuzzleError as error:
            say(f"That was not taken: {error}. {question}")
    return None
