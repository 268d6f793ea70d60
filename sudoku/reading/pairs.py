"""Solutions that follow their puzzles in pasted text.

A grid is the answer to the one before if a title says so, or if the text opens
with puzzle, solution, puzzle, solution, as qqwing writes it. A solution that
merely happens to follow its puzzle is a record of its own.
"""

import re

from sudoku.batch import Record
from sudoku.reading.columns import fills_in
from sudoku.reading.intake import Intake
from sudoku.reading.line import is_full, is_sound

ANSWER_TITLE = re.compile(
    r"\W*(?:(?:the|its) )?(?:solution|answer|solved)(?: grid| puzzle| board| is)?\W*", re.IGNORECASE
)
# In an .sdk file, what follows these is the player's progress.
SECTION = re.compile(r"\s*\[(?:state|pencil ?marks|colou?rs)\]\s*", re.IGNORECASE)


class Pairs:
    def __init__(self, intake: Intake) -> None:
        self.intake = intake
        self.seen = 0
        self.last: Record | None = None  # the last puzzle, if it has no answer yet
        self.title = ""  # since then
        self.trial: list[Record] = []  # the second to fourth records, while they may alternate
        self.alternating = False

    @property
    def is_idle(self) -> bool:
        """Whether the next records may bypass this."""
        return self.seen > 4 and not (self.alternating or self.title)

    def note_title(self, text: str) -> bool:
        """Return whether it says what the next grid is."""
        self.title = text if ANSWER_TITLE.fullmatch(text) or SECTION.fullmatch(text) else ""
        return bool(self.title) or text.strip().lower() == "[puzzle]"

    def extend(self, records: list[Record]) -> None:
        for record in records:
            self.seen += 1
            if self.trial or (self.seen == 2 and not self.title and _solves(record, self.last)):
                self._try(record)
            else:
                self._add(record)

    def finish(self) -> None:
        self._decide(len(self.trial) == 1)

    def _try(self, record: Record) -> None:
        self.trial.append(record)
        if len(self.trial) == 3:
            self._decide(is_full(record.puzzle) and not is_full(self.trial[1].puzzle))
        elif len(self.trial) == 2 and is_full(record.puzzle):
            self._decide(False)

    def _decide(self, alternating: bool) -> None:
        trial, self.trial = self.trial, []
        self.alternating |= alternating
        for record in trial:
            self._add(record)

    def _add(self, record: Record) -> None:
        title, self.title = self.title, ""
        if title and SECTION.fullmatch(title):
            self.intake.skipped.add(record.line)
        elif self.last and record.answer is None and (title or (self.alternating and is_full(record.puzzle))):
            if self.intake.options.answers:
                self.intake.batch.answer_last(record.puzzle)
            self.last = None
        else:
            self.intake.batch.add(record)
            self.last = record if record.answer is None and not is_full(record.puzzle) else None


def _solves(record: Record, puzzle: Record | None) -> bool:
    return (
        puzzle is not None
        and is_sound(puzzle.puzzle)
        and is_full(record.puzzle)
        and fills_in(record.puzzle, puzzle.puzzle)
    )
