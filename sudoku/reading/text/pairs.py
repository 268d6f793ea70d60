"""Solutions that follow their puzzles in pasted text.

A grid is the answer to the one before if they share a line, if a label says so,
or if the text opens with puzzle, solution, puzzle, solution, as qqwing writes it.
A solution that merely happens to follow its puzzle is a record of its own.
"""

import re
from collections.abc import Sequence

from sudoku.batch import Fault, Reading, Record
from sudoku.reading.collector import Collector
from sudoku.reading.grids.cells import is_full
from sudoku.reading.grids.values import fills_in

NUMBER = r"(?:\W*(?:no|to|for|of|puzzle|grid))*\W*(\d{1,6})?"
ANSWER_LABEL = re.compile(
    rf"\W*(?:\d+\W+)?(?:(?:the|its|my|final) )?(?:solution|answer|solved)(?: grid| puzzle| board| is)?{NUMBER}\W*",
    re.IGNORECASE,
)
PUZZLE_LABEL = re.compile(rf"\W*(?:puzzle|grid|sudoku){NUMBER}\W*", re.IGNORECASE)
# In an .sdk file, what follows these is the player's progress.
SECTION = re.compile(r"\s*\[(?:state|pencil ?marks|colou?rs)\]\s*", re.IGNORECASE)


def pair_up(line: int, grids: Sequence[Reading]) -> list[Record]:
    """Make records of the grids on one line. Of two, one may answer the other."""
    if len(grids) == 2:
        first, second = grids
        if (is_full(first) and not is_full(second)) or fills_in(first, second):
            return [Record(line, second, first)]
        if is_full(second) or fills_in(second, first) or isinstance(second, Fault):
            return [Record(line, first, second)]
    return [Record(line, grid) for grid in grids]


class Pairs:
    def __init__(self, collector: Collector) -> None:
        self.collector = collector
        self.seen = 0
        self.label = ""  # what was said of the next grid
        self.last: Reading | None = None  # the last puzzle, while it could get an answer
        self.last_number: str | None = None  # the number in its label
        self.trial: list[Record] = []  # the second to fourth records, while they may alternate
        self.alternating = False

    @property
    def is_idle(self) -> bool:
        """Whether the next records may bypass this."""
        return self.seen > 4 and not (self.alternating or self.label)

    def note_label(self, text: str) -> bool:
        """Return whether the text says that the next grid is no puzzle."""
        is_heeded = bool(ANSWER_LABEL.fullmatch(text) or SECTION.fullmatch(text))
        self.label = text if is_heeded else ""
        if puzzle := PUZZLE_LABEL.fullmatch(text):
            self.last_number = puzzle[1]
        return is_heeded

    def extend(self, records: list[Record]) -> None:
        for record in records:
            self.seen += 1
            if self.trial or (self.seen == 2 and self.last and not self.label and is_full(record.puzzle)):
                self._try(record)
            else:
                self._add(record)

    def finish(self) -> None:
        self._decide(len(self.trial) == 1 and fills_in(self.trial[0].puzzle, self.last))

    def _try(self, record: Record) -> None:
        self.trial.append(record)
        if len(self.trial) == 3:
            self._decide(is_full(record.puzzle))
        elif len(self.trial) == 2 and is_full(record.puzzle):
            self._decide(False)

    def _decide(self, alternating: bool) -> None:
        trial, self.trial = self.trial, []
        label, self.label = self.label, ""
        self.alternating |= alternating
        for record in trial:
            self.label = label if record is trial[-1] else ""
            self._add(record)

    def _add(self, record: Record) -> None:
        label, self.label = self.label, ""
        if label and SECTION.fullmatch(label):
            self.collector.skipped.add([record.line])
        elif self.last and record.answer is None and self._answers_last(label, record.puzzle):
            if self.collector.options.answers:
                self.collector.batch.set_answer(len(self.collector.batch) - 1, record.puzzle)
            self.last = None
        else:
            self.collector.add(record)
            self.last = record.puzzle if record.answer is None and not is_full(record.puzzle) else None

    def _answers_last(self, label: str, grid: Reading) -> bool:
        if answer := ANSWER_LABEL.fullmatch(label):
            # In an answer key at the back, `Solution 1` follows the last puzzle and not its own.
            return not (answer[1] and self.last_number) or int(answer[1]) == int(self.last_number)
        return self.alternating and is_full(grid)
