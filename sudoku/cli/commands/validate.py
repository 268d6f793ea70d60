from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import Annotated

import typer

from sudoku.batch import Batch
from sudoku.cli.console import Failure
from sudoku.cli.inputs import Input, check_apart
from sudoku.cli.miscounts import with_slip_placed
from sudoku.cli.options import MaxGuesses, SharedOptions, reads_many
from sudoku.cli.run import Task, run
from sudoku.questions.judgements import Judgements
from sudoku.questions.scope import VALIDATE
from sudoku.questions.validate import validate
from sudoku.reading import Options, checked_pattern
from sudoku.words import counted, share

ANSWER_HELP = "A partial or full attempt, as text or a path; or a file with an answer for each puzzle."

PATTERN_HELP = "In a reply, take the last match or its first group."


@reads_many
def command(
    options: SharedOptions,
    answer: Annotated[str | None, typer.Option(metavar="GRID", help=ANSWER_HELP)] = None,
    answer_pattern: Annotated[str | None, typer.Option(metavar="REGEX", help=PATTERN_HELP)] = None,
    max_guesses: MaxGuesses = None,
) -> int:
    """Judge grids or answers, giving no solution away.

    \b
    Examples:
      sudoku validate puzzles/mistakes.txt
      sudoku validate puzzles/boxed.txt --answer puzzles/attempt.txt

    Where the records of a data set carry answers, those are checked too.
    """
    scope, pattern = VALIDATE.adding(options.rules), checked_pattern(answer_pattern)

    def with_slip(batches: Iterator[Batch]) -> Iterator[Batch]:
        """A pipe is not kept waiting to see whether another grid follows the first."""
        first = next(batches)
        return chain([first if len(options.sources or ()) > 1 else with_slip_placed(first, scope)], batches)

    if answer is None:
        reading = options.reading(answers=True)._replace(answer_pattern=pattern)
        return run(
            options,
            Task(
                lambda batch, jobs: [validate(batch, jobs, max_guesses=max_guesses)],
                scope,
                reading=reading,
                arrange=with_slip,
                remarks=_score,
            ),
        )

    source = Input(answer, None)
    check_apart(source, [Input(puzzles, VALIDATE) for puzzles in options.sources or ["-"]])
    of_answers = Options(answer_column=options.answer_column, of_answers=True, answer_pattern=pattern)
    answers = Answers(source, of_answers, is_for_one_input=len(options.sources or ()) <= 1)
    task = Task(
        partial(answers.validate, max_guesses=max_guesses),
        scope,
        reading=options.reading()._replace(answer_column=None),
        other_inputs=(source,),
        arrange=lambda batches: answers.attached(with_slip(batches)),
        at_end=answers.expect_end,
        remarks=_score,
    )
    return run(options, task)


class Answers:
    """The grids of `--answer`, dealt out to the puzzles in order."""

    def __init__(self, source: Input, options: Options, *, is_for_one_input: bool) -> None:
        self.source, self.options, self.is_for_one_input = source, options, is_for_one_input
        self.batches: Iterator[Batch] = iter(())
        self.waiting, self.used, self.dealt = Batch(), 0, 0
        self.is_attempt = False  # whether there is just one

    def validate(self, batch: Batch, jobs: int, max_guesses: int | None) -> list[Judgements]:
        report = validate(batch, jobs, attempts=self.is_attempt, max_guesses=max_guesses)
        if self.is_attempt:
            report.figures.clear()  # its own message says all
        return [report]

    def attached(self, batches: Iterator[Batch]) -> Iterator[Batch]:
        from sudoku.reading.snippets import with_final_grids

        if not self.dealt:
            first = list(islice(batches, 1))
            first += islice(batches, int(len(first[0]) == 1))
            batches = chain(first, batches)
            self._start(first[0] if self.is_for_one_input and sum(map(len, first)) == 1 else None)
        for batch in batches:
            batch.drop_answers()
            done = 0
            while done < len(batch):
                if not self._has_more():
                    found = f"the {counted(self.dealt, 'answer')} of --answer"
                    raise Failure(f"there are more puzzles than {found}; write NA for one that is missing")
                size = min(len(batch) - done, len(self.waiting) - self.used)
                part = self.waiting.pick(range(self.used, self.used + size))
                batch.take_answers(done, with_final_grids(part, batch, done))
                done, self.used, self.dealt = done + size, self.used + size, self.dealt + size
            yield batch

    def expect_end(self) -> None:
        if self.dealt and self._has_more():
            raise Failure(f"--answer holds more answers than the {counted(self.dealt, 'puzzle')}")

    def _start(self, sole_puzzle: Batch | None) -> None:
        from sudoku.reading.snippets import with_final_grids

        self.batches = self.source.batches(self.options._replace(is_reply=sole_puzzle is not None))
        self._has_more()
        more = next(self.batches, None) if len(self.waiting) == 1 else None
        self.is_attempt = len(self.waiting) == 1 and more is None
        self.batches = chain([more] if more else [], self.batches)
        if self.is_attempt and sole_puzzle:
            self.waiting = with_final_grids(self.waiting, sole_puzzle)
        if self.is_attempt and self.waiting.faults and not self.source.skipped.answer_columns:
            raise Failure(f"--answer: {self.source.place(self.waiting)}{self.waiting.faults[0]}")

    def _has_more(self) -> bool:
        if self.used == len(self.waiting):
            self.waiting, self.used = next(self.batches, Batch()), 0
        return bool(self.waiting)


def _score(figures: Counter[str]) -> list[str]:
    if not figures["answers"] and not figures["unread answers"]:
        return []
    if figures["answers"] == figures["games"] == 1:  # its own message says all
        return []
    line = f"{counted(figures['answers'], 'answer')} checked"
    if figures["answers"]:
        line += f": {figures['right answers']:,} right ({share(figures['right answers'], figures['answers'])})"
    if figures["blanks"]:
        right, blanks = figures["right blanks"], figures["blanks"]
        line += f"; {right:,} of {blanks:,} blank cells right ({share(right, blanks)})"
    if figures["unread answers"]:
        line += f"; {counted(figures['unread answers'], 'answer')} could not be read as one grid"
    if figures["answers"] and figures["unanswered"]:
        line += f"; {counted(figures['unanswered'], 'puzzle')} had no answer"
    return [line]
