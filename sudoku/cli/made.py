"""Writing puzzles as they are made."""

from collections.abc import Iterator
from itertools import islice

from sudoku.cli.console import Tally, status_line
from sudoku.cli.output import Output
from sudoku.grid import Cells
from sudoku.judge import rate_block
from sudoku.reading import Block, Record
from sudoku.result import Result, Status
from sudoku.writing import Format, Writer

PUZZLES_PER_WRITE = 16


def write_made(puzzles: Iterator[Cells], total: int, writer: Writer, output: Output) -> None:
    tally: Tally = Tally(lambda: tally.counts.total() / total)
    output.write(writer.header)
    numbered = (Record(line, cells) for line, cells in enumerate(puzzles, 1))
    while records := list(islice(numbered, PUZZLES_PER_WRITE)):
        block = Block()
        for record in records:
            block.add(record)
        # A line is the puzzle alone, so it is spared the rating.
        results = [Result(Status.UNIQUE)] * len(block) if writer.format is Format.LINE else rate_block(block)
        output.write("".join(map(writer.render, records, results)))
        tally.counts[Status.UNIQUE] += len(block)
        tally.show_progress()
    status_line.erase()
