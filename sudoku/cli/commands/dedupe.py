from collections import Counter
from typing import Annotated

import typer

from sudoku.cli.console import Failure, prepare
from sudoku.cli.inputs import Input
from sudoku.cli.options import SharedOptions, reads_many
from sudoku.cli.run import Task, run
from sudoku.engine import Work
from sudoku.questions.equivalents import Deduplicator
from sudoku.questions.scope import DEDUPE
from sudoku.words import counted, listed, share

AGAINST_HELP = "Also drop the puzzles that are equivalent to one in FILE."
WORK = (Work.CANONICAL_FORMS,)


@reads_many
def command(
    options: SharedOptions,
    against: Annotated[list[str] | None, typer.Option(metavar="FILE", help=AGAINST_HELP)] = None,
    lists_all: Annotated[bool, typer.Option("--all", help="List every record, with its first twin.")] = False,
) -> int:
    """Keep the first of each set of equivalent puzzles.

    \b
    Examples:
      sudoku dedupe puzzles/easy.txt puzzles/boxed.txt
      sudoku dedupe puzzles/test.csv --against puzzles/train.csv --keep
    """
    deduplicator, others = Deduplicator(), tuple(Input(file, DEDUPE, files_only=True) for file in against or ())

    def read_others() -> None:
        for source in others:
            for batch in source.batches(options.reading()._replace(keep=False), lambda: prepare(*WORK)):
                deduplicator.compare_against(batch, options.threads)
                if batch.faults:  # a record that cannot be read could hide a twin
                    index = min(batch.faults)
                    raise Failure(f"--against: {source.place(batch, index)}{batch.faults[index]}")

    def remarks(figures: Counter[str]) -> list[str]:
        read, duplicates, leaks = figures["read"], figures["duplicates"], figures["leaks"]
        lines = [f"{read - duplicates:,} {'new' if lists_all else 'kept'}, {counted(duplicates, 'duplicate')}"]
        if against and read:
            lines.append(f"{leaks:,} of {read:,} ({share(leaks, read)}) have a twin in {listed(against, 'or')}")
        return lines

    task = Task(
        lambda batch, jobs: [deduplicator.dedupe(batch, jobs, lists_all=lists_all)],
        DEDUPE,
        WORK,
        other_inputs=others,
        one_at_a_time=True,
        at_start=read_others,
        remarks=remarks,
    )
    return run(options, task)
