"""Running a question over every record of some inputs: in order, in flat memory, past bad records."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from queue import Queue
from threading import Thread
from typing import NamedTuple, TypeVar

from sudoku.cli.console import MESSAGES_PER_STATUS, Failure, Tally, say, status_line
from sudoku.cli.inputs import Input
from sudoku.cli.output import Output, open_output
from sudoku.judge import malformed, solve_block
from sudoku.kernel.run import usable_cores
from sudoku.reading import Block
from sudoku.result import Result, Status
from sudoku.solver import Solved
from sudoku.writing import Format, Writer, solution_lines

T = TypeVar("T")
BAD = (Status.MALFORMED, Status.CONFLICT, Status.UNSOLVABLE, Status.WRONG)
RESULTS_PER_WRITE = 512


class Piece(NamedTuple):
    """Some results, ready to write."""

    text: str | bytes | bytearray
    counts: Counter[Status]
    problems: list[tuple[int, Result]]  # the line and result of bad records; it may stop at the cap


def ahead(items: Iterator[T]) -> Iterator[T]:
    """`items`, each made on another thread while the one before is in use."""
    queue: Queue[tuple[T] | BaseException] = Queue(1)

    def produce() -> None:
        try:
            while True:
                queue.put((next(items),))
        except BaseException as end:
            queue.put(end)

    Thread(target=produce, daemon=True).start()
    while isinstance(item := queue.get(), tuple):
        yield item[0]
    if not isinstance(item, StopIteration):
        raise item


def each_record(block: Block, results: Iterable[Result], writer: Writer) -> Iterator[Piece]:
    numbered = enumerate(results)
    while some := list(islice(numbered, RESULTS_PER_WRITE)):
        if writer.format is Format.LINE:
            text = "".join([writer.line(result) + "\n" for _, result in some])
        else:
            text = "".join([writer.render(block[index], result, block.file) for index, result in some])
        problems = [(block[index].line, result) for index, result in some if result.status in BAD]
        yield Piece(text, Counter([result.status for _, result in some]), problems)


def solve_pieces(block: Block, writer: Writer, first: bool, jobs: int) -> Iterator[Piece]:
    """The results of `batch`. As lines, they take no Python object for a puzzle that has a solution."""
    if writer.format is not Format.LINE or len(block.faults) == len(block):
        yield from each_record(block, solve_block(block, first, jobs), writer)
        return
    solved = Solved(block.puzzles, first=first, jobs=jobs)
    counts = solved.tally()
    counts.update({Status.CONFLICT: -len(block.faults), Status.MALFORMED: len(block.faults)})
    problems = {index: malformed(fault) for index, fault in islice(block.faults.items(), MESSAGES_PER_STATUS + 1)}
    for status in (Status.CONFLICT, Status.UNSOLVABLE):
        found = (index for index in solved.having(status) if index not in block.faults)
        problems |= {index: solved.result(index) for index in islice(found, MESSAGES_PER_STATUS + 1)}
    yield Piece(
        solution_lines(solved, block.faults),
        counts,
        [(block[index].line, problems[index]) for index in sorted(problems)],
    )


def run_over(
    inputs: list[Input],
    output: Output,
    command: str,
    format: Format | None,
    answer: Callable[[Block, Writer], Iterator[Piece]],
    jobs: int,
) -> tuple[Tally, bool]:
    """Write every record's result. Return their tally, and whether every input could be read."""
    tally, writer, all_read = Tally(), None, True
    sizes = [found.st_size if (found := source.stat()) else 0 for source in inputs]
    for source in inputs:
        try:
            blocks = source.blocks()
            if writer is None:
                # Whether there is just one puzzle matters only on a terminal, and a batch cannot wait to see.
                start = _first_two(blocks) if output.is_terminal and command != "solve" else [next(blocks)]
                writer = output.writer(command, format, single=command != "solve" and sum(map(len, start)) == 1)
                output.write(writer.header)
                blocks = chain(start, blocks)
            pieces = (piece for block in (ahead(blocks) if jobs > 1 else blocks) for piece in answer(block, writer))
            for piece in ahead(pieces) if jobs > 1 else pieces:
                output.write(piece.text)
                tally.counts.update(piece.counts)
                for line, result in piece.problems:
                    if not (writer.format is Format.GRID and output.is_terminal) and _needs_telling(
                        source, writer, result
                    ):
                        tally.tell(result.status, source.place(line), result.message)
                tally.show_progress(
                    min(1, sum(each.bytes_read for each in inputs) / sum(sizes)) if all(sizes) else None
                )
        except Failure as failure:
            if output.replaces:
                raise
            say(f"sudoku: {failure}")
            all_read = False
    status_line.erase()
    return tally, all_read


def ask(
    source: Input,
    command: str,
    format: Format | None,
    path: str | None,
    jobs: int | None,
    question: Callable[[Block, int], Iterable[Result]],
) -> int:
    """Answer a question about one puzzle or many, and return the exit code."""
    threads = jobs or usable_cores()
    with open_output(path, [source]) as output:
        tally, all_read = run_over(
            [source], output, command, format, lambda b, writer: each_record(b, question(b, threads), writer), threads
        )
    if tally.counts.total() > 1:
        say(tally.summary())
    return tally.exit_code if all_read else 2


def _needs_telling(source: Input, writer: Writer, result: Result) -> bool:
    if writer.command == "count":
        return result.status is Status.MALFORMED
    return not (source.is_text and writer.shows_reasons) or result.status is Status.MALFORMED


def _first_two(blocks: Iterator[Block]) -> list[Block]:
    start = [next(blocks)]
    return start if len(start[0]) > 1 else [*start, *islice(blocks, 1)]
