"""Runs a parser over an input, and hands on its records in batches."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from typing import IO

from sudoku.batch import Batch, Fault, Record
from sudoku.grid import InputError
from sudoku.reading.collector import Collector, Options, Skipped
from sudoku.reading.grids.cells import is_readable, read_cells
from sudoku.reading.source import CONTAINER, PICTURE, Lines, Read, decode, read_head
from sudoku.words import counted

LINK = re.compile(r"\s*(?:[a-z][a-z\d]{1,9}://|www\.)\S+\s*$", re.IGNORECASE)
NO_PUZZLE_IN_LINK = Fault(
    "this link holds no puzzle that can be read, and nothing is fetched; "
    "download the file, or open the link and copy the grid or take a screenshot"
)
BATCH_RECORDS = 16_384
MOST_CONTAINERS = 3  # one inside another


def read_stream(
    read: Read, options: Options, skipped: Skipped, file: str | None = None, seekable: IO[bytes] | None = None
) -> Iterator[Batch]:
    """The records in some bytes. Those of the lines that have arrived are yielded before more are waited for."""

    def read_inside(read: Read, depth: int = 0) -> Iterator[Batch]:
        head, collector = read_head(read), Collector(file, options, skipped)
        if PICTURE.match(head):
            from sudoku.reading.files.pictures import read_pictures

            return read_pictures(head, read, collector)
        if not CONTAINER.match(head):
            return _batches(Lines(decode(head, read)), collector)
        if depth == MOST_CONTAINERS:
            raise InputError("this holds archives within archives; unpack it")
        from sudoku.reading.files.containers import read_container

        whole = None if depth else seekable
        return read_container(head, read, whole, collector, partial(read_inside, depth=depth + 1))

    return read_inside(read)


def read_folder(folder: str, options: Options, skipped: Skipped) -> Iterator[Batch]:
    """The records of a folder of Parquet parts, as one table."""
    from sudoku.reading.files.frames import read_frames
    from sudoku.reading.files.parquet import folder_frames

    return read_frames(folder_frames(folder), Collector(folder, options, skipped))


def read_text(text: str, options: Options, skipped: Skipped, advice: str = "") -> Iterator[Batch]:
    """The records in a string. One that holds none is itself a malformed record, whose fault ends with `advice`."""
    collector, found = Collector(None, options, skipped), False
    whole = read_cells(text)
    if not is_readable(whole) or options.answer_pattern:
        ended = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n") + "\n"
        for batch in _batches(Lines(iter([ended])), collector):
            found = True
            yield batch
        whole = read_cells(text.strip())
    if not found:
        if LINK.match(text):
            whole, advice = NO_PUZZLE_IN_LINK, ""
        skipped.count = 0
        collector.add(Record(1, Fault(whole + advice) if isinstance(whole, Fault) else whole))
        yield from collector.take()


def only_record(batches: Iterable[Batch], advice: str) -> Batch:
    first, *more = islice((batch.pick([index]) for batch in batches for index in range(len(batch))), 2)
    if not more:
        return first
    (second,) = more
    if first.faults and second.faults:
        return first  # each line of a grid of another size is malformed, and for the one cause
    if bad := next((batch for batch in (first, second) if batch.faults), None):
        raise InputError(f"the input holds more than one puzzle, and line {bad.lines[0]} is malformed: {bad.faults[0]}")
    raise InputError(f"the input holds more than one puzzle; {advice}")


def picked_record(batches: Iterable[Batch], number: int) -> Batch:
    """The record of this number, counted from 1. Nothing after it is read."""
    passed = 0
    for batch in batches:
        if passed + len(batch) >= number:
            return batch.pick([number - passed - 1])
        passed += len(batch)
    raise InputError(f"there is no puzzle {number:,} to pick; the input holds {counted(passed, 'puzzle')}")


def _batches(lines: Lines, collector: Collector) -> Iterator[Batch]:
    from sudoku.reading.text.sniff import choose_parser  # here, so that one plain puzzle does not wait for every parser

    try:
        parser = choose_parser(lines, collector)
        while lines.has_more():
            parser.step()
            if lines.is_drained or len(collector.batch.puzzles) >= 81 * BATCH_RECORDS:
                yield from collector.take(parser.held)
        parser.finish()
    except (InputError, RecursionError) as error:
        yield from collector.take()
        if isinstance(error, RecursionError):
            raise InputError("its lists are nested deeper than can be read") from None
        raise
    yield from collector.take()
