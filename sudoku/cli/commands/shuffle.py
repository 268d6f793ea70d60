from collections.abc import Iterator
from itertools import chain, groupby, repeat
from typing import TYPE_CHECKING, Annotated

import typer

from sudoku.batch import Batch
from sudoku.cli.console import Failure
from sudoku.cli.options import Seed, SharedOptions, reads_many
from sudoku.cli.run import Task, run
from sudoku.engine.equivalence import Shuffler
from sudoku.questions.equivalents import Disguises, shuffle
from sudoku.questions.scope import SHUFFLE

if TYPE_CHECKING:
    from sudoku.questions.plan import Plan

LEAVE_HELP = "With --keep: columns to leave as they are, with commas between."
MOVE_HELP = "With --keep: columns whose grids are to move, and whose words are to stay."


@reads_many
def command(
    options: SharedOptions,
    copies: Annotated[int, typer.Option(min=1, metavar="N", help="How many to make of each puzzle.")] = 1,
    seed: Seed = None,
    leave: Annotated[list[str] | None, typer.Option(metavar="NAMES", help=LEAVE_HELP)] = None,
    move: Annotated[list[str] | None, typer.Option(metavar="NAMES", help=MOVE_HELP)] = None,
) -> int:
    """Disguise puzzles by random symmetries, each with its answer.

    \b
    Examples:
      sudoku shuffle puzzles/train.csv --copies 4 --seed 1 -o more.csv
    """
    if (leave or move) and not options.keep:
        raise Failure(f"{'--leave' if leave else '--move'} goes with --keep")
    shuffler, planner = Shuffler(seed), Planner(leave or [], move or [])
    jobs: dict[Batch, tuple[Shuffler, Plan | None]] = {}

    def with_shufflers(batches: Iterator[Batch]) -> Iterator[Batch]:
        """Batches are shuffled side by side, so each gets its share of the random numbers as it is read.

        The question is asked of these very batches. Only one with variants is cut into parts, and SHUFFLE admits none.
        """
        for batch, plan in planner.planned(batches) if options.keep else zip(batches, repeat(None)):
            jobs[batch] = shuffler.take(copies * len(batch)), plan
            yield batch

    def question(batch: Batch, _threads: int) -> Iterator[Disguises]:
        own_shuffler, plan = jobs.pop(batch)
        return shuffle(batch, own_shuffler, copies, plan)

    task = Task(
        question,
        SHUFFLE.adding(options.rules),
        reading=None if options.keep else options.reading(answers=True),  # even a line has its answer
        arrange=with_shufflers,
        at_end=planner.check_names,
        may_draw=copies == 1,
    )
    return run(options, task)


class Planner:
    """Makes a plan for the columns of each table, from its first rows and the names that the user gave."""

    def __init__(self, leave: list[str], move: list[str]) -> None:
        self.given = {"--leave": leave, "--move": move}
        self.seen: set[str] = set()  # the columns so far. JSON may have new ones in any row.

    def planned(self, batches: Iterator[Batch]) -> Iterator[tuple[Batch, "Plan | None"]]:
        from sudoku.questions.kept import columns_of
        from sudoku.questions.plan import ROWS_LOOKED_AT, Named, Plan

        for header, table in groupby(batches, lambda batch: batch.cargo.header):
            held, first_rows, room = [], [], ROWS_LOOKED_AT
            while room and (batch := next(table, None)) is not None:
                held.append(batch)
                first_rows.append(batch.pick(range(min(room, len(batch)))))
                self.seen.update(column.name for column in columns_of(batch))
                room -= len(first_rows[-1])
            plan = Plan(first_rows, Named(self._names("--leave"), self._names("--move"))) if header else None
            for batch in chain(held, table):
                self.seen.update(key.strip() for key in batch.cargo.columns)
                yield batch, plan

    def check_names(self) -> None:
        for option in self.given:
            for name in self._names(option):
                if self.seen and name not in self.seen and name.partition(".")[0] not in self.seen:
                    raise Failure(f"{option}: there is no column {name!r}")

    def _names(self, option: str) -> list[str]:
        """A column's own name may have a comma in it."""
        given = self.given[option]
        return [name.strip() for text in given for name in ([text] if text.strip() in self.seen else text.split(","))]
