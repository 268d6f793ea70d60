"""Answering a question about every record of some inputs: in order, in flat memory, past bad records."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TypeAlias

from sudoku.batch import Batch
from sudoku.cli.console import Failure, prepare, say, status_line
from sudoku.cli.inputs import Input, share_read
from sudoku.cli.options import Many
from sudoku.cli.output import Output, open_output
from sudoku.cli.tally import MESSAGES_PER_STATUS, Tally
from sudoku.cli.workers import in_order
from sudoku.report import Report
from sudoku.result import Status
from sudoku.writing import Format

# Takes a batch and a number of threads.
Question: TypeAlias = Callable[[Batch, int], Iterable[Report]]


class Run:
    """One command over its inputs. The attributes are what a command may change before calling `answer`."""

    def __init__(self, many: Many, *, files_only: bool = False) -> None:
        self.many = many
        self.inputs = [Input(source, files_only=files_only) for source in many.sources or ["-"]]
        self.other_inputs: list[Input] = []  # that the output must not replace either
        self.reading = many.reading()
        self.kernels = ["search"]
        self.may_draw = not files_only
        self.one_at_a_time = False  # whether each batch gets every thread, and waits for the one before
        self.arrange: Callable[[Iterator[Batch]], Iterator[Batch]] = iter
        self.activity: Callable[[], str] = str  # more for the line of progress
        self.at_end: Callable[[], None] = lambda: None
        self.remarks: Callable[[Counter[str]], list[str]] = lambda figures: []  # lines of the summary
        self._tally = Tally(share_read(self.inputs), many.quiet)
        self._is_prepared = False

    def answer(self, question: Question) -> int:
        """Write a result for every record, then a summary. Return the exit code."""
        all_read = True
        with open_output(self.many.output, self.many.format, self.inputs + self.other_inputs) as output:
            if self.many.keep and output.asked in (Format.LINE, Format.GRID):
                raise Failure(f"--keep needs a format with columns, not {output.asked}")
            if self.many.keep:
                output.asked = output.asked or Format.CSV
            for source in self.inputs:
                try:
                    self._answer_input(source, question, output)
                except Failure as failure:
                    if output.replaces:
                        raise
                    say(f"sudoku: {failure}")
                    all_read = False
            self.at_end()
        self._sum_up(is_drawn=output.has_started and output.writer.style.single and output.format is Format.GRID)
        return self._tally.exit_code if all_read else 2

    def _prepare(self) -> None:
        if not self._is_prepared:
            self._is_prepared = True
            prepare(*self.kernels)
            self._tally = Tally(self._tally.share_done, self.many.quiet)  # no rate includes the compiler

    def _answer_input(self, source: Input, question: Question, output: Output) -> None:
        batches = self.arrange(source.batches(self.reading, self._prepare))
        start = [next(batches)]
        if len(start[0].faults) < len(start[0]):
            self._prepare()
        if not output.has_started:
            # Waiting to see if another puzzle follows would keep a pipe from its answer.
            may_wait = source.is_text or source.is_typed or (output.is_terminal and not output.asked)
            single = self.may_draw and len(self.inputs) == len(start[0]) == 1 and may_wait
            if single and (more := next(batches, None)):
                start, single = [*start, more], False
            output.start(single)
        in_order(
            chain(start, batches),
            lambda batch, threads: iter(question(batch, threads)),
            lambda report: self._write(report, source, output),
            self.many.threads,
            one_worker=self.one_at_a_time,
            while_waiting=lambda: self._tally.show_progress(self.activity()),
        )

    def _write(self, report: Report, source: Input, output: Output) -> None:
        output.write_report(report)
        self._tally.add(report)
        single, shows_reasons = output.writer.style.single, output.writer.shows_reasons(report)
        on_screen = output.is_terminal and shows_reasons
        for index in report.problems(MESSAGES_PER_STATUS + 1):
            result = report.result(index)
            # Where the reason is on the screen already, only its place is news.
            if not single or (result.status is Status.MALFORMED and not on_screen) or not shows_reasons:
                reason = "" if on_screen else f": {result.message}"
                self._tally.tell(result.status, source.place(report.batch, index), reason)

    def _sum_up(self, *, is_drawn: bool) -> None:
        status_line.erase()
        total = self._tally.counts.total()
        for source in self.inputs + self.other_inputs:
            source.tell_skipped(quiet=self.many.quiet or not total)
        if self.many.quiet or not total:
            return
        is_many = total > 1 or not self.may_draw  # a batch has a summary even of one puzzle
        if is_many or (self._tally.figures and not is_drawn):  # a drawn grid has its own caption
            for line in self.remarks(self._tally.figures):
                say(line)
        if is_many:
            say(self._tally.summary())


def write_verdict(report: Report, source: Input, output: Output) -> None:
    """Write the result for one record. Where the format has no room for what is wrong, that goes to standard error."""
    output.start(single=True)
    result = report.result(0)
    is_malformed = result.status is Status.MALFORMED
    if not (is_malformed and output.format is Format.GRID):
        output.write_report(report)
    is_fine = result.status in (Status.UNIQUE, Status.SOLVED)
    if is_malformed or not (is_fine or output.writer.shows_reasons(report)):
        say(f"{source.place(report.batch)}{result.status}: {result.message}")
