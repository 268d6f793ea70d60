"""Answering a question about every record of some inputs: in order, in flat memory, past bad records."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from sudoku.cli.console import MESSAGES_PER_STATUS, Failure, Tally, say, status_line
from sudoku.cli.inputs import Input, share_read
from sudoku.cli.output import Output, open_output
from sudoku.cli.workers import in_order
from sudoku.judge import solve_block
from sudoku.kernel.run import usable_cores
from sudoku.reading import Block
from sudoku.result import Result, Status, malformed
from sudoku.solver import Solved
from sudoku.writing import Format, Writer, render_block

BAD = (Status.MALFORMED, Status.CONFLICT, Status.UNSOLVABLE, Status.WRONG)
RESULTS_PER_WRITE = 512


class Piece(NamedTuple):
    """Some results, ready to write."""

    text: str | bytes | bytearray
    counts: Counter[Status]
    problems: list[tuple[int, Result]]  # the line and result of bad records; it may stop at the cap


# Takes a writer, a block and a number of threads.
Answer = Callable[[Writer, Block, int], Iterator[Piece]]


def each_record(question: Callable[[Block, int], Iterable[Result]]) -> Answer:
    def answer(writer: Writer, block: Block, threads: int) -> Iterator[Piece]:
        numbered = enumerate(question(block, threads))
        while some := list(islice(numbered, RESULTS_PER_WRITE)):
            if writer.format is Format.LINE:
                text = "".join([writer.line(result) + "\n" for _, result in some])
            else:
                text = "".join([writer.render(block[index], result, block.file) for index, result in some])
            problems = [(block[index].line, result) for index, result in some if result.status in BAD]
            yield Piece(text, Counter([result.status for _, result in some]), problems)

    return answer


def solve_all(first: bool, writer: Writer, block: Block, threads: int) -> Iterator[Piece]:
    """The answer of `batch`."""
    if writer.format is Format.GRID or len(block.faults) == len(block):
        yield from each_record(partial(solve_block, first=first))(writer, block, threads)
        return
    solved = Solved(block.puzzles, first=first, keep=2 if writer.format is Format.JSON else 1, jobs=threads)
    counts = solved.tally()
    counts.update({Status.CONFLICT: -len(block.faults), Status.MALFORMED: len(block.faults)})
    problems = {index: malformed(fault) for index, fault in islice(block.faults.items(), MESSAGES_PER_STATUS + 1)}
    for status in (Status.CONFLICT, Status.UNSOLVABLE):
        found = (index for index in solved.having(status) if index not in block.faults)
        problems |= {index: solved.result(index) for index in islice(found, MESSAGES_PER_STATUS + 1)}
    lines = [(block[index].line, problems[index]) for index in sorted(problems)]
    yield Piece(render_block(block, solved, writer), counts, lines)


def run_over(
    inputs: list[Input], command: str, answer: Answer, format: Format | None, path: str | None, jobs: int | None
) -> int:
    """Write a result for every record, then a summary. Return the exit code."""
    tally, writer, all_read = Tally(share_read(inputs)), None, True
    with open_output(path, inputs) as output:
        for source in inputs:
            try:
                blocks = source.blocks()
                if writer is None:
                    start = [next(blocks)]
                    # Waiting to see if another puzzle follows would keep a pipe from its answer.
                    single = len(start[0]) == 1 and (source.is_text or (output.is_terminal and format is None))
                    if single and (more := next(blocks, None)):
                        start, single = [*start, more], False
                    writer = output.writer(command, format, single)
                    output.write(writer.header)
                    blocks = chain(start, blocks)
                write = partial(_write, source, writer, output, tally)
                in_order(blocks, partial(answer, writer), write, jobs or usable_cores())
            except Failure as failure:
                if output.replaces:
                    raise
                say(f"sudoku: {failure}")
                all_read = False
    status_line.erase()
    if tally.counts.total() > (command != "solve"):  # a batch has a summary even of one puzzle
        say(tally.summary())
    return tally.exit_code if all_read else 2


def _write(source: Input, writer: Writer, output: Output, tally: Tally, piece: Piece) -> None:
    output.write(piece.text)
    tally.counts.update(piece.counts)
    on_screen = output.is_terminal and writer.shows_reasons
    for line, result in piece.problems:
        # Where the reason is on the screen already, only its place is news; and no count is bad news.
        is_answer = writer.single or writer.command == "count"
        if not (on_screen and writer.single) and (result.status is Status.MALFORMED or not is_answer):
            tally.tell(result.status, source.place(line), "" if on_screen else f": {result.message}")
    tally.show_progress()
