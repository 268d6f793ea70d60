from collections import Counter
from typing import Annotated

import typer

from sudoku.cli.console import Failure, prepare
from sudoku.cli.inputs import Input
from sudoku.cli.options import SharedOptions, reads_many
from sudoku.cli.run import Task, run
from sudoku.engine import Work
from sudoku.questions.equivalents import Compared, Deduplicator
from sudoku.questions.scope import DEDUPE
from sudoku.words import counted, listed, share

AGAINST_HELP = "Also drop the puzzles that are equivalent to one in FILE."
BY_HELP = "What twins share. A puzzle with a clue more or less is another puzzle, but has the same solution."
WORK = {Compared.PUZZLE: (Work.CANONICAL_FORMS,), Compared.SOLUTION: (Work.SOLVING, Work.CANONICAL_FORMS)}
WHAT_WAS_COMPARED = {
    Compared.PUZZLE: "compared the puzzles, up to symmetry; --by solution also finds those with a clue more or less",
    Compared.SOLUTION: "compared the solutions, up to symmetry",
}


@reads_many
def command(
    options: SharedOptions,
    against: Annotated[list[str] | None, typer.Option(metavar="FILE", help=AGAINST_HELP)] = None,
    by: Annotated[Compared, typer.Option(case_sensitive=False, help=BY_HELP)] = Compared.PUZZLE,
    lists_all: Annotated[bool, typer.Option("--all", help="List every record, with its first twin.")] = False,
) -> int:
    """Keep the first of each set of equivalent puzzles.

    \b
    Examples:
      sudoku dedupe puzzles/easy.txt puzzles/boxed.txt
      sudoku dedupe puzzles/test.csv --against puzzles/train.csv --by solution -o clean.csv

    From a table to a table, it writes your own rows.
    """
    scope = DEDUPE.adding(options.rules)
    deduplicator, others = Deduplicator(by), tuple(Input(file, scope, files_only=True) for file in against or ())

    def read_others() -> None:
        for source in others:
            for batch in source.batches(options.reading()._replace(keep=False), lambda: prepare(*WORK[by])):
                deduplicator.compare_against(batch, options.threads)
                if batch.faults:  # a record that cannot be read could hide a twin
                    index = min(batch.faults)
                    raise Failure(f"--against: {source.place(batch, index)}{batch.faults[index]}")

    def remarks(figures: Counter[str]) -> list[str]:
        read, duplicates, leaks = figures["read"], figures["duplicates"], figures["leaks"]
        lines = [f"{read - duplicates:,} {'new' if lists_all else 'kept'}, {counted(duplicates, 'duplicate')}"]
        if figures["not compared"]:
            lines[0] += f", {figures['not compared']:,} malformed and not compared"
        if against and read:
            lines.append(f"{leaks:,} of {read:,} ({share(leaks, read)}) have a twin in {listed(against, 'or')}")
        lines.append(WHAT_WAS_COMPARED[by])
        if deduplicator.improper:
            lines[-1] += f", but the givens of {counted(deduplicator.improper, 'grid')} with no solution or several"
        return lines

    task = Task(
        lambda batch, jobs: [deduplicator.dedupe(batch, jobs, lists_all=lists_all)],
        scope,
        WORK[by],
        is_filter=True,
        writes_puzzles=True,
        other_inputs=others,
        one_at_a_time=True,
        at_start=read_others,
        remarks=remarks,
    )
    return run(options, task)
