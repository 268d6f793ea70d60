"""Runs a parser over an input, and hands on its records in batches."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from typing import IO

from sudoku.batch import Batch, Fault, InputError, Record
from sudoku.reading.cells import read_cells
from sudoku.reading.cursor import Lines
from sudoku.reading.intake import Intake, Options, Skipped
from sudoku.reading.line import is_sound
from sudoku.reading.source import CONTAINER, Read, decode, read_head

BATCH_RECORDS = 16_384
MOST_CONTAINERS = 3  # one inside another


def read_stream(
    read: Read, options: Options, skipped: Skipped, file: str | None = None, seekable: IO[bytes] | None = None
) -> Iterator[Batch]:
    """The records in some bytes. Those of the lines that have arrived are yielded before more are waited for."""

    def read_inside(read: Read, depth: int = 0) -> Iterator[Batch]:
        head, intake = read_head(read), Intake(file, options, skipped)
        if not CONTAINER.match(head):
            return _batches(Lines(decode(head, read)), intake)
        if depth == MOST_CONTAINERS:
            raise InputError("this holds archives within archives; unpack it")
        from sudoku.reading.containers import read_container

        return read_container(head, read, None if depth else seekable, intake, partial(read_inside, depth=depth + 1))

    return read_inside(read)


def read_text(text: str, options: Options, skipped: Skipped, advice: str = "") -> Iterator[Batch]:
    """The records in a string. One that holds none is itself a malformed record, whose fault ends with `advice`."""
    intake, found = Intake(None, options, skipped), False
    whole = read_cells(text)
    if not is_sound(whole):
        for batch in _batches(Lines(iter([text.replace("\r\n", "\n").replace("\r", "\n") + "\n"])), intake):
            found = True
            yield batch
        whole = read_cells(text.strip())
    if not found:
        skipped.count = 0
        intake.batch.add(Record(1, Fault(whole + advice) if isinstance(whole, Fault) else whole))
        yield intake.take()


def only_record(batches: Iterable[Batch], advice: str) -> Record:
    first, *more = islice((record for batch in batches for record in batch), 2)
    # Each line of a grid of another size is malformed, and for the one cause.
    if more and not (isinstance(first.puzzle, Fault) and first.puzzle == more[0].puzzle):
        raise InputError(f"the input holds more than one puzzle; {advice}")
    return first


def _batches(lines: Lines, intake: Intake) -> Iterator[Batch]:
    from sudoku.reading.sniff import choose_parser  # here, so that one plain puzzle does not wait for every parser

    try:
        parser = choose_parser(lines, intake)
        while lines.has_more():
            parser.step()
            is_due = lines.is_drained or len(intake.batch.puzzles) >= 81 * BATCH_RECORDS
            if is_due and len(intake.batch) > parser.holds_last:
                yield intake.take(parser.holds_last)
        parser.finish()
    except InputError:
        if intake.batch:
            yield intake.take()
        raise
    if intake.batch:
        yield intake.take()
