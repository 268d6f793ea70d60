"""Which grids of pasted text are answers, and to which puzzles.

A grid is an answer if it shares a line with its puzzle, if a label says so, or if the text opens with puzzle, solution,
puzzle, solution, as qqwing writes it. A solution that merely happens to follow its puzzle is a record of its own.

A numbered answer goes to the puzzle of that number, and any other to the puzzle just before it. One that has no such
puzzle is malformed: judged as a grid of its own, a wrong answer would pass.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sudoku.batch import Fault, Reading, Record
from sudoku.reading.collector import ANSWERS_DROPPED, Collector, Held
from sudoku.reading.grids.cells import is_full, is_readable
from sudoku.reading.grids.values import fills_in
from sudoku.reading.text.labels import Label, label_of, number_in
from sudoku.reading.text.waiting import MOST_HELD, Place, WaitingPuzzles

MOST_BLANKS_IN_ANSWER = 9  # that only a label points to; a grid with more may be the next puzzle
OPENING_GRIDS = 4  # that show whether puzzles and solutions alternate
LATE_ANSWER = "an answer was left out, since it arrived after its puzzle was written; give a file, or use -o"
STRAY_ANSWER = "an answer was left out, since it is unclear to which puzzle it belongs; `validate` names it"


def pair_up(line: int, grids: Sequence[Reading]) -> list[Record]:
    """Make records of the grids on one line. Of two, one may answer the other."""
    if len(grids) == 2:
        first, second = grids
        if (is_full(first) and not is_full(second)) or fills_in(first, second):
            return [Record(line, second, first)]
        if is_full(second) or fills_in(second, first) or isinstance(second, Fault):
            return [Record(line, first, second)]
    return [Record(line, grid) for grid in grids]


def _is_nearly_full(grid: Reading) -> bool:
    return is_readable(grid) and not grid.has_marks and grid.givens.count(0) <= MOST_BLANKS_IN_ANSWER


class Titles(NamedTuple):
    """What has been said of the next grid. A label holds until that grid, whatever text comes between."""

    label: Label | None = None
    number: str | None = None
    is_adjacent: bool = False  # whether the label was the last of the text


NO_TITLES = Titles()


class Pairs:
    """Takes the titles and the grids of a text in order, and hands the collector records with their answers."""

    def __init__(self, collector: Collector) -> None:
        self.collector = collector
        self.waiting = WaitingPuzzles(collector)
        self.titles = NO_TITLES
        self.trial: list[tuple[Record, Titles]] = []  # the second to fourth grids, while they may alternate
        # Counts so far
        self.seen = 0  # grids of any kind
        self.puzzles = 0  # records that are not full grids
        self.unanswered = 0  # of those
        # What the text has shown of its layout
        self.has_answers = False
        self.is_alternating = False
        self.is_in_key = False  # whether a heading has said that solutions follow
        self.do_answers_lead = False  # whether one came before any puzzle, so that each may belong to the next

    @property
    def is_idle(self) -> bool:
        """Whether the next records may bypass this."""
        is_busy = self.has_answers or self.is_in_key or self.titles.label
        return self.seen > OPENING_GRIDS and not is_busy

    @property
    def held(self) -> Held:
        options = self.collector.options
        has_sign_of_answers = self.has_answers or self.trial or self.titles.label or self.is_in_key
        if not options.answers or (options.is_awaited and not has_sign_of_answers):
            return Held.NONE
        return Held.ALL if self.waiting.by_number else Held.LAST

    def note_title(self, text: str) -> bool:
        """Take some text that is no grid. Return whether it is a label and nothing more."""
        label = label_of(text)
        if label is Label.KEY:
            self.is_in_key, self.titles = True, NO_TITLES
            return False
        is_plain_label = label in (Label.ANSWER, Label.PROGRESS)
        is_fresh = is_plain_label and self.titles.label is None and not self.is_in_key
        number = number_in(text, None if is_fresh else self.titles.number)
        self.titles = Titles(label if is_plain_label else self.titles.label or label, number, is_plain_label)
        return is_plain_label

    def note_run(self, first: int, last_titles: Callable[[int], list[list[str]]]) -> None:
        """Take note of the records from row `first` on, which bypassed this. Their titles hold numbers, not labels."""
        batch = self.collector.batch
        count = len(batch) - first
        self.seen += count
        if self.puzzles or 0 in batch.puzzles[81 * first :]:
            self.puzzles, self.unanswered = self.puzzles + count, self.unanswered + count
        # Unless a key may follow, only the last matters, whose title may be among the lines of the one before.
        could_key_follow = self.waiting.by_number and self.seen < MOST_HELD
        wanted = count if could_key_follow else min(count, 2)
        number = self.titles.number if wanted == count else None
        *above_each, after_all = last_titles(wanted)
        for row, titles in enumerate(above_each, len(batch) - wanted):
            self.waiting.give_up_last()
            if not is_full(puzzle := batch.puzzle(row)) and not batch.answer(row):
                self.waiting.add(puzzle, _number_after(titles, number), row)
            number = None
        self.titles = Titles(number=_number_after(after_all, None))
        self._stop_holding_if_far()

    def extend(self, records: list[Record]) -> None:
        for record in records:
            titles, self.titles = self.titles, NO_TITLES
            self.seen += 1
            follows_first_puzzle = self.seen == 2 and self.waiting.last
            is_labelled = titles.label or self.is_in_key
            if self.trial or (follows_first_puzzle and not is_labelled and is_full(record.puzzle)):
                self._try(record, titles)
            else:
                self._add(record, titles)

    def finish(self) -> None:
        is_one_pair = len(self.trial) == 1 and fills_in(self.trial[0][0].puzzle, self.waiting.last)
        self._end_trial(alternates=is_one_pair)

    def _try(self, record: Record, titles: Titles) -> None:
        """The text opened with a puzzle and a full grid. It alternates if another puzzle and full grid come next."""
        self.trial.append((record, titles))
        if self.seen == OPENING_GRIDS:
            self._end_trial(alternates=is_full(record.puzzle))
        elif self.seen == OPENING_GRIDS - 1 and is_full(record.puzzle):
            self._end_trial(alternates=False)

    def _end_trial(self, *, alternates: bool) -> None:
        trial, self.trial = self.trial, []
        self.is_alternating |= alternates
        for record, titles in trial:
            self._add(record, titles)

    def _add(self, record: Record, titles: Titles) -> None:
        if titles.is_adjacent and titles.label is Label.PROGRESS:
            self.collector.skipped.add([record.line])
        elif record.answer is None and self._is_answer(record.puzzle, titles):
            self._add_answer(record, titles)
        else:
            self._add_puzzle(record, titles.number)
        self._stop_holding_if_far()

    def _stop_holding_if_far(self) -> None:
        if self.seen >= MOST_HELD:
            self.waiting.by_number.clear()

    def _is_answer(self, grid: Reading, titles: Titles) -> bool:
        last = self.waiting.last
        if titles.label is None and not self.is_in_key and not self.is_alternating:
            return False  # as for most grids, since nothing marks them out
        if titles.label is Label.ANSWER and (titles.is_adjacent or _is_nearly_full(grid)):
            return True
        if titles.label in (Label.ANSWER, Label.MENTION) or self.is_in_key:
            is_work_on_last = grid == last or fills_in(grid, last)
            return self.puzzles > 0 and (_is_nearly_full(grid) or is_work_on_last)
        return self.is_alternating and last is not None and is_full(grid)

    def _add_puzzle(self, record: Record, number: str | None) -> None:
        self.collector.add(record)
        self.waiting.give_up_last()
        if is_full(record.puzzle):
            return
        self.puzzles += 1
        self.is_in_key &= isinstance(record.puzzle, Fault)  # which may be a damaged answer
        if record.answer is None:
            self.unanswered += 1
            self.waiting.add(record.puzzle, number, len(self.collector.batch) - 1)

    def _add_answer(self, record: Record, titles: Titles) -> None:
        options, self.has_answers = self.collector.options, True
        number = titles.number if titles.label or self.is_in_key else None
        if not options.answers and self.puzzles:
            if options.drops_answers:
                self.collector.skipped.remark(ANSWERS_DROPPED)
            self.waiting.give_up_last()
        elif (place := self._claim_puzzle(number)) and self.collector.holds(place.batch):
            place.batch.set_answer(place.row, record.puzzle)
            self.unanswered -= 1
        elif options.passes_on and self.puzzles:
            self.collector.skipped.remark(LATE_ANSWER if place else STRAY_ANSWER)
            self.waiting.give_up_last()
        elif options.of_answers:
            self._add_puzzle(record, None)
        else:
            self.collector.add(record._replace(puzzle=self.waiting.why_none(number, self.puzzles, self.seen)))
            self.do_answers_lead |= not self.puzzles
            self.waiting.give_up_last()

    def _claim_puzzle(self, number: str | None) -> Place | None:
        if number is not None:
            return self.waiting.claim(number, self.puzzles)
        could_be_for_another = self.do_answers_lead or (self.is_in_key and self.unanswered > 1)
        return None if could_be_for_another else self.waiting.claim_last()


def _number_after(titles: list[str], number: str | None) -> str | None:
    for title in titles:
        number = number_in(title, number)
    return number
