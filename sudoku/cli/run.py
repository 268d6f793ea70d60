"""Answering a question about every record of some inputs: in order, in flat memory, past bad records."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple, TypeAlias, TypeVar

from sudoku.batch import Batch
from sudoku.cli.console import Failure, prepare, say, status_line
from sudoku.cli.inputs import Input, check_rules_are_joined, share_read
from sudoku.cli.options import SharedOptions
from sudoku.cli.output import Output, destination, open_output
from sudoku.cli.passing import AnswerColumns
from sudoku.cli.tally import MESSAGES_PER_STATUS, Tally
from sudoku.cli.workers import in_order
from sudoku.engine import Work
from sudoku.engine.effort import long_searches
from sudoku.puzzle import Puzzle
from sudoku.questions.scope import Scope
from sudoku.reading import Options
from sudoku.report import Report
from sudoku.result import Status
from sudoku.threads import Background
from sudoku.writing import TABLES, Format

PROGRESS_TICK = 0.5  # seconds
AnyReport = TypeVar("AnyReport", bound=Report)
# Takes a batch and a number of threads.
Question: TypeAlias = Callable[[Batch, int], Iterable[Report]]


class Task(NamedTuple):
    """What a command does with its records."""

    question: Question
    scope: Scope
    work: tuple[Work, ...] = (Work.SOLVING,)  # that is sure to be needed
    reading: Options | None = None  # if not the usual, which passes answers on to a table
    is_filter: bool = False  # whether it writes a table's own rows to a table even without `--keep`
    writes_puzzles: bool = False  # whether even its lines are puzzles for a later command, though with no answers
    inputs: list[Input] | None = None  # if the command has had a look at them
    other_inputs: tuple[Input, ...] = ()  # that the output must not replace either
    files_only: bool = False
    needs_a_result: bool = False  # whether a lone puzzle that fails leaves the output file as it was
    may_draw: bool = True  # whether one record on a terminal is shown as a grid
    one_at_a_time: bool = False  # whether each batch gets every thread, and waits for the one before
    at_start: Callable[[], None] = lambda: None
    arrange: Callable[[Iterator[Batch]], Iterator[Batch]] = iter
    activity: Callable[[], str] = long_searches  # more for the line of progress
    at_end: Callable[[], None] = lambda: None
    remarks: Callable[[Counter[str]], list[str]] = lambda figures: []  # lines of the summary
    variant_work: Callable[[Puzzle], tuple[Work, ...]] = lambda variant: (Work.VARIANTS,)  # in place of `work`


class NothingToWrite(Exception):
    """Leaves the block that writes a file, so that its draft is discarded."""


def run(options: SharedOptions, task: Task) -> int:
    """Write a result for every record, then a summary. Return the exit code."""
    return Run(options, task).answer()


class Run:
    def __init__(self, options: SharedOptions, task: Task) -> None:
        self.options, self.task = options, task
        sources = options.sources or ["-"]
        self.inputs = task.inputs or [
            Input(source, task.scope, files_only=task.files_only, quiet=options.quiet) for source in sources
        ]
        check_rules_are_joined(self.inputs)
        self._tally = Tally(share_read(self.inputs), options.quiet)
        self._is_prepared = False
        self._first_problem: tuple[Status, str] | None = None  # its place is told only if another record follows

    def answer(self) -> int:
        where, all_read = destination(self.options.output, self.options.format).published(self.options.publishing), True
        if self.options.keep and where.format in (Format.LINE, Format.GRID, Format.LINK):
            raise Failure(f"--keep needs a format with columns, not {where.format}")
        if self.options.keep:
            where = where._replace(format=where.format or Format.CSV)
        with suppress(NothingToWrite), open_output(where, [*self.inputs, *self.task.other_inputs]) as output:
            self._answer_columns = AnswerColumns(may_vary=where.format is Format.JSON)
            self.task.at_start()
            for source in self.inputs:
                try:
                    self._answer_input(source, output)
                except Failure as failure:
                    if output.replaces:
                        raise
                    say(f"sudoku: {failure}")
                    all_read = False
            self.task.at_end()
            if self._may_discard(output) and self._tally.counts.total() == 1 and self._tally.exit_code:
                say(f"sudoku: nothing was written to {where.path}")
                raise NothingToWrite
        self._sum_up(is_drawn=output.has_started and output.writer.style.single and output.format is Format.GRID)
        return self._tally.exit_code if all_read else 2

    def _may_discard(self, output: Output) -> bool:
        return self.task.needs_a_result and output.replaces

    def _prepare(self) -> None:
        if not self._is_prepared:
            self._is_prepared = True
            scope = self.task.scope
            work = list(self.task.work)
            if scope.added_rules and scope.rules:
                work = list(self.task.variant_work(Puzzle(bytes(81), rules=scope.added_rules)))
            if not all(source.is_text for source in self.inputs):
                work.append(Work.SCANNING)
            prepare(*work)
            self._tally = Tally(self._tally.share_done, self.options.quiet)  # no rate includes the compiler

    def _batches(self, source: Input, output: Output) -> Iterator[Batch]:
        reading = self.task.reading or self.options.reading()
        if output.asked not in TABLES:
            return source.batches(reading._replace(drops_answers=self.task.writes_puzzles), self._prepare)
        if self.task.reading is None:
            is_pipe = not source.is_text and source.stat() is None
            is_awaited = is_pipe and not output.replaces
            reading = reading._replace(
                answers=True, passes_on=True, is_awaited=is_awaited, keeps_tables=self.task.is_filter
            )
        return self._answer_columns.named(source.batches(reading, self._prepare), source.skipped.remark)

    def _answer_input(self, source: Input, output: Output) -> None:
        batches = self.task.arrange(self._batches(source, output))
        start = [next(batches)]
        if len(start[0].faults) + len(start[0].variants) < len(start[0]):
            self._prepare()
        elif start[0].variants:
            prepare(*self.task.variant_work(next(iter(start[0].variants.values()))))
        if not output.has_started:
            # Waiting to see if another puzzle follows would keep a pipe from its answer.
            may_wait = source.is_text or source.is_typed or (output.is_terminal and not output.asked)
            single = self.task.may_draw and len(self.inputs) == len(start[0]) == 1 and may_wait
            if single and (more := next(batches, None)):
                start, single = [*start, more], False
            output.start(single)
        in_order(
            chain(start, batches),
            self._reports,
            lambda report: self._write(report, source, output),
            self.options.threads,
            one_worker=self.task.one_at_a_time,
            while_waiting=lambda: self._tally.show_progress(self.task.activity()),
        )

    def _reports(self, batch: Batch, threads: int) -> Iterator[Report]:
        """Variants may take long, so they are answered in parts, each of which is written when it is ready."""
        for part in batch.in_parts() if batch.variants else [batch]:
            yield from self.task.question(part, threads)

    def _write(self, report: Report, source: Input, output: Output) -> None:
        if self._first_problem:
            self._tally.tell(*self._first_problem, "", is_in_output=True)
            self._first_problem = None
        output.write_report(report)
        self._tally.add(report)
        single = output.writer.style.single
        shows_reasons = output.writer.shows_reasons(report) and not self._may_discard(output)
        on_screen = output.is_terminal and shows_reasons
        for index in report.problems(MESSAGES_PER_STATUS + 1):
            result = report.result(index)
            # Where the reason is on the screen already, only its place is news.
            if on_screen and self._tally.counts.total() == 1:
                self._first_problem = result.status, source.place(report.batch, index)
            elif not single or (result.status is Status.MALFORMED and not on_screen) or not shows_reasons:
                reason = "" if on_screen else f": {result.message}"
                self._tally.tell(result.status, source.place(report.batch, index), reason, is_in_output=shows_reasons)

    def _sum_up(self, *, is_drawn: bool) -> None:
        status_line.erase()
        total = self._tally.counts.total()
        for source in (*self.inputs, *self.task.other_inputs):
            source.tell_skipped(quiet=self.options.quiet or not total)
        if self.options.quiet or not total:
            return
        is_many = total > 1 or self.task.files_only  # a batch has a summary even of one puzzle
        if is_many or (self._tally.figures and not is_drawn):  # a drawn grid has its own caption
            for line in self.task.remarks(self._tally.figures):
                say(line)
        if is_many:
            say(self._tally.summary())


def with_progress(work: Callable[[], AnyReport]) -> AnyReport:
    """Do some work on one puzzle, and show how a long search goes."""
    background = Background(work)
    while not background.ends_within(PROGRESS_TICK):
        if activity := long_searches():
            status_line.show(activity)
    status_line.erase()
    return background.result()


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
