"""The puzzles of pasted text that have no answer yet, and which of them an answer may claim."""

from typing import NamedTuple

from sudoku.batch import Batch, Fault, Reading
from sudoku.reading.collector import Collector

MOST_HELD = 2000  # records from the start of a text that are held back, in case an answer key follows


class Place(NamedTuple):
    """Where a puzzle stands among the records."""

    batch: Batch
    row: int


class WaitingPuzzles:
    """The last record waits until another comes. A numbered one waits for as long as the records are held back."""

    def __init__(self, collector: Collector) -> None:
        self.collector = collector
        self.last: Reading | None = None  # the last record's puzzle, if it is waiting
        self.last_number: str | None = None
        self.by_number: dict[str, Place | None] = {}  # None where two puzzles have one number

    def add(self, puzzle: Reading, number: str | None, row: int) -> None:
        self.last, self.last_number = puzzle, number
        if number is not None and self.collector.options.answers:
            self.by_number[number] = None if number in self.by_number else Place(self.collector.batch, row)

    def give_up_last(self) -> None:
        self.last = self.last_number = None

    def claim_last(self) -> Place | None:
        """Its place, which no other answer can then have."""
        if self.last is None:
            return None
        if self.last_number is not None:
            self.by_number.pop(self.last_number, None)
        self.give_up_last()
        return Place(self.collector.batch, len(self.collector.batch) - 1)

    def claim(self, number: str, puzzles_so_far: int) -> Place | None:
        """The same for the puzzle of that number. If the last has no number of its own, it goes by its position."""
        if number not in self.by_number:
            return self.claim_last() if number == (self.last_number or str(puzzles_so_far)) else None
        place = self.by_number[number]
        if place:
            del self.by_number[number]
            if number == self.last_number:
                self.give_up_last()
        return place

    def why_none(self, number: str | None, puzzles_so_far: int, grids_so_far: int) -> Fault:
        """The fault of an answer that could claim no puzzle."""
        if number is None and not puzzles_so_far:
            cause = "this is labelled as an answer, but no puzzle comes before it"
        elif number is None:
            cause = "this is labelled as an answer, but it is unclear to which puzzle"
        elif number in self.by_number:
            cause = f"this answers puzzle {number}, but more than one has that number"
        elif grids_so_far >= MOST_HELD:
            cause = f"this answers puzzle {number}, and a key is matched only within {MOST_HELD:,} grids"
        else:
            cause = f"this answers puzzle {number}, but none of that number is waiting for an answer"
        return Fault(f"{cause}; put it right after its puzzle, or give it as --answer")
