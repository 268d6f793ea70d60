from collections import Counter
from typing import Annotated

import typer

from sudoku.cli.console import Failure, prepare
from sudoku.cli.inputs import Input
from sudoku.cli.options import Many, reads_many
from sudoku.cli.run import Run
from sudoku.questions.equivalents import Deduplicator
from sudoku.words import counted, listed, share

AGAINST_HELP = "Also drop the puzzles that are equivalent to one in FILE."


@reads_many
def command(
    many: Many, against: Annotated[list[str] | None, typer.Option(metavar="FILE", help=AGAINST_HELP)] = None
) -> int:
    """Keep the first of each set of equivalent puzzles.

    \b
    Examples:
      sudoku dedupe puzzles/easy.txt puzzles/boxed.txt
      sudoku dedupe puzzles/test.csv --against puzzles/train.csv

    The formats with columns list every record, each duplicate with its first twin.
    """
    run, deduplicator = Run(many), Deduplicator()
    run.kernels, run.one_at_a_time = ["search", "canonical"], True
    run.other_inputs = [Input(file, files_only=True) for file in against or ()]
    for source in run.other_inputs:
        for batch in source.batches(run.reading._replace(keep=False), lambda: prepare(*run.kernels)):
            deduplicator.compare_against(batch, many.threads)
            for index, fault in batch.faults.items():  # it could hide a twin
                raise Failure(f"--against: {source.place(batch, index)}{fault}")

    def remarks(figures: Counter[str]) -> list[str]:
        read, duplicates, leaks = figures["read"], figures["duplicates"], figures["leaks"]
        lines = [f"{read - duplicates:,} kept, {counted(duplicates, 'duplicate')}"]
        if against and read:
            lines.append(f"{leaks:,} of {read:,} ({share(leaks, read)}) have a twin in {listed(against, 'or')}")
        return lines

    run.remarks = remarks
    return run.answer(lambda batch, jobs: [deduplicator.dedupe(batch, jobs)])
