"""Which grids of pasted text are answers, and to which puzzles.

A grid is an answer if it shares a line with its puzzle, if a label says so, or if the text opens with puzzle, solution,
puzzle, solution, as qqwing writes it. A solution that merely happens to follow its puzzle is a record of its own.

A numbered answer goes to the puzzle of that number, and any other to the puzzle just before it. One that has no such
puzzle is malformed: judged as a grid of its own, a wrong answer would pass.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sudoku.batch import Batch, Fault, Reading, Record
from sudoku.reading.collector import Collector, Held
from sudoku.reading.grids.cells import is_full
from sudoku.reading.grids.values import fills_in
from sudoku.reading.text.labels import Label, label_of, number_in

MOST_HELD = 2000  # records from the start of a text that are held back, in case an answer key follows


def pair_up(line: int, grids: Sequence[Reading]) -> list[Record]:
    """Make records of the grids on one line. Of two, one may answer the other."""
    if len(grids) == 2:
        first, second = grids
        if (is_full(first) and not is_full(second)) or fills_in(first, second):
            return [Record(line, second, first)]
        if is_full(second) or fills_in(second, first) or isinstance(second, Fault):
            return [Record(line, first, second)]
    return [Record(line, grid) for grid in grids]


class Titles(NamedTuple):
    """What has been said of the next grid. A label holds until that grid, whatever text comes between."""

    label: Label | None = None
    number: int | None = None
    is_adjacent: bool = False  # whether the label was the last of the text


class Place(NamedTuple):
    """Where a puzzle that has no answer yet stands among the records."""

    batch: Batch
    row: int


NO_TITLES = Titles()


class Pairs:
    def __init__(self, collector: Collector) -> None:
        self.collector = collector
        self.seen = 0  # grids of any kind
        self.titles = NO_TITLES
        self.puzzles = 0  # records that are not full grids
        self.unanswered = 0  # of those
        self.last: Reading | None = None  # the last record's puzzle, while it could get an answer
        self.last_number: int | None = None
        self.numbered: dict[int, Place | None] = {}  # the held puzzles; None where two have one number
        self.is_in_key = False  # whether a heading has said that solutions follow
        self.has_answers = self.is_alternating = False
        self.trial: list[tuple[Record, Titles]] = []  # the second to fourth grids, while they may alternate

    @property
    def is_idle(self) -> bool:
        """Whether the next records may bypass this."""
        is_busy = self.has_answers or self.is_in_key or self.titles.label or self.numbered
        return self.seen > 4 and not is_busy

    @property
    def held(self) -> Held:
        if not self.collector.options.answers:
            return Held.NONE
        return Held.ALL if self.numbered else Held.LAST

    def note_title(self, text: str) -> bool:
        """Take some text that is no grid. Return whether it is a label and nothing more."""
        label = label_of(text)
        if label is Label.KEY:
            self.is_in_key, self.titles = True, NO_TITLES
            return False
        is_plain_label = label in (Label.ANSWER, Label.PROGRESS)
        number = number_in(text, None if is_plain_label else self.titles.number)
        self.titles = Titles(label if is_plain_label else self.titles.label or label, number, is_plain_label)
        return is_plain_label

    def note_run(self, puzzles: int, last: Reading | None) -> None:
        """Take note of records that have bypassed this, the last of which has no answer if `last` is its puzzle."""
        self.puzzles, self.unanswered = self.puzzles + puzzles, self.unanswered + puzzles
        self.last, self.last_number = last, None

    def extend(self, records: list[Record]) -> None:
        for record in records:
            titles, self.titles = self.titles, NO_TITLES
            self.seen += 1
            is_labelled = titles.label or self.is_in_key
            may_start_alternating = self.seen == 2 and self.last and not is_labelled and is_full(record.puzzle)
            if self.trial or may_start_alternating:
                self._try(record, titles)
            else:
                self._add(record, titles)

    def finish(self) -> None:
        is_one_pair = len(self.trial) == 1 and fills_in(self.trial[0][0].puzzle, self.last)
        self._end_trial(alternates=is_one_pair)

    def _try(self, record: Record, titles: Titles) -> None:
        self.trial.append((record, titles))
        if len(self.trial) == 3:
            self._end_trial(alternates=is_full(record.puzzle))
        elif len(self.trial) == 2 and is_full(record.puzzle):
            self._end_trial(alternates=False)

    def _end_trial(self, *, alternates: bool) -> None:
        trial, self.trial = self.trial, []
        self.is_alternating |= alternates
        for record, titles in trial:
            self._add(record, titles)

    def _add(self, record: Record, titles: Titles) -> None:
        if titles.label is Label.PROGRESS and titles.is_adjacent:
            self.collector.skipped.add([record.line])
        elif record.answer is None and self._is_answer(record.puzzle, titles):
            self._add_answer(record, titles)
        else:
            self._add_puzzle(record, titles.number)
        if self.seen >= MOST_HELD:
            self.numbered.clear()

    def _is_answer(self, grid: Reading, titles: Titles) -> bool:
        if titles.label is Label.ANSWER and (titles.is_adjacent or is_full(grid)):
            return True
        if titles.label in (Label.ANSWER, Label.MENTION) or self.is_in_key:
            is_work_on_last = grid == self.last or fills_in(grid, self.last)
            return self.puzzles > 0 and (is_full(grid) or is_work_on_last)
        return self.is_alternating and self.last is not None and is_full(grid)

    def _add_puzzle(self, record: Record, number: int | None) -> None:
        self.collector.add(record)
        self.last, self.last_number = None, number
        if is_full(record.puzzle):
            return
        self.puzzles, self.is_in_key = self.puzzles + 1, False
        if record.answer is None:
            self.last, self.unanswered = record.puzzle, self.unanswered + 1
            if number is not None and self.collector.options.answers:
                self.numbered[number] = None if number in self.numbered else self._place_of_last()

    def _add_answer(self, record: Record, titles: Titles) -> None:
        options, self.has_answers = self.collector.options, True
        number = titles.number if titles.label or self.is_in_key else None
        if not options.answers and self.puzzles:
            self.last = None
        elif place := self._claim_puzzle(number):
            place.batch.set_answer(place.row, record.puzzle)
            self.unanswered -= 1
        elif options.of_answers:
            self._add_puzzle(record, None)
        else:
            self.collector.add(record._replace(puzzle=self._why_no_puzzle(number)))
            self.last = None

    def _claim_puzzle(self, number: int | None) -> Place | None:
        """The place of the puzzle that an answer belongs to, which no other answer can then have."""
        if number is not None and number in self.numbered:
            place = self.numbered[number]
            if place:
                del self.numbered[number]
                self.last = None if number == self.last_number else self.last
            return place
        if number is None:
            is_for_last = not self.is_in_key or self.unanswered == 1
        else:  # a puzzle with no number of its own goes by its position
            is_for_last = number == (self.puzzles if self.last_number is None else self.last_number)
        if self.last is None or not is_for_last:
            return None
        if self.last_number is not None:
            self.numbered.pop(self.last_number, None)
        self.last = None
        return self._place_of_last()

    def _place_of_last(self) -> Place:
        return Place(self.collector.batch, len(self.collector.batch) - 1)

    def _why_no_puzzle(self, number: int | None) -> Fault:
        way_out = "put it right after its puzzle, or give it as --answer"
        if number is None and not self.puzzles:
            return Fault(f"this is labelled as an answer, but no puzzle comes before it; {way_out}")
        if number is None:
            return Fault(f"this is labelled as an answer, but it is unclear to which puzzle; {way_out}")
        if number in self.numbered:
            return Fault(f"this answers puzzle {number}, but more than one has that number; {way_out}")
        if self.seen >= MOST_HELD:
            return Fault(
                f"this answers puzzle {number}, and a key is matched only within {MOST_HELD:,} grids; {way_out}"
            )
        return Fault(f"this answers puzzle {number}, but none of that number is waiting for an answer; {way_out}")
