"""`minimize`: proper puzzles without their spare givens and clues."""

from collections.abc import Mapping
from itertools import islice

from sudoku.batch import Batch
from sudoku.engine.solving.solve import solve_batch
from sudoku.grid import CELL_NAMES, Cells, cells_to_string
from sudoku.puzzle import Puzzle
from sudoku.questions.changes import Thinning
from sudoku.report import Column, Drawing, Kind, Report
from sudoku.result import Status
from sudoku.threads import shared_map
from sudoku.words import counted


def notes_on_removal(figures: Mapping[str, int]) -> list[str]:
    """For one record, or for the summary of many. Clues are told of only where there is a variant."""
    removed = counted(figures["spare givens"], "spare given")
    if figures.get("variants"):
        removed += f" and {counted(figures['spare clues'], 'spare clue')}"
    notes = [f"{removed} removed"]
    if undecided := figures.get("undecided"):
        notes.append(f"{undecided:,} more may be spare, but the search stopped; --max-guesses 0 lets it go on")
    return notes


class Minimal(Report):
    def __init__(self, batch: Batch, jobs: int, seed: int | None = None, max_guesses: int | None = None) -> None:
        super().__init__(batch, solve_batch(batch, keep=0, jobs=jobs, max_guesses=max_guesses))
        self.grids: dict[int, Cells] = {}  # the givens that are left, for each proper puzzle
        self.variants: dict[int, Puzzle] = {}  # all that is left, for each that was a variant
        self.spare: dict[int, int] = {}
        self.removed: dict[int, list[str]] = {}  # the names of what each variant has lost
        proper, variants = list(self.having(Status.UNIQUE)), batch.variants
        if classics := [index for index in proper if index not in variants]:
            self._thin_classics(classics, jobs, seed)
        if variants:
            self._thin_variants([index for index in proper if index in variants], jobs, seed, max_guesses)
        self.figures["puzzles"] = len(proper)
        if batch.cargo.has_rows:
            from sudoku.questions.thinning import thin_kept_columns

            thinnings = {index: Thinning(batch.givens(index), grid) for index, grid in self.grids.items()}
            thin_kept_columns(batch, thinnings, self.variants)
        if variants:
            # Tables and links take a variant from the batch, so it gets the new ones, and no rules where there is none.
            self.batch = batch.replacing({index: Puzzle(old.givens) for index, old in variants.items()} | self.variants)

    def _thin_classics(self, indexes: list[int], jobs: int, seed: int | None) -> None:
        import numpy as np

        from sudoku.engine.making.minimize import random_turns, without_spare

        puzzles = np.frombuffer(self.batch.puzzles, np.uint8).reshape(-1, 81)[indexes]
        grids = without_spare(puzzles, jobs, None if seed is None else random_turns(puzzles, seed))
        for index, grid in zip(indexes, map(bytes, grids), strict=True):
            spare = grid.count(0) - self.verdicts.blanks[index]
            self.grids[index], self.spare[index] = grid, spare
            self.set_result(index, self.result(index)._replace(notes=(*notes_on_removal({"spare givens": spare}),)))
        self.figures["spare givens"] += sum(self.spare[index] for index in indexes)

    def _thin_variants(self, indexes: list[int], jobs: int, seed: int | None, max_guesses: int | None) -> None:
        from sudoku.engine.making.minimize_variant import Thinned, without_spare_parts
        from sudoku.variants.naming import name_of_rule

        def thinned(index: int) -> Thinned:
            solution = self.result(index).solution_cells
            assert solution is not None
            return without_spare_parts(self.batch.puzzle(index), solution, seed, max_guesses, jobs)

        for index, (puzzle, cells, rules, undecided) in zip(indexes, shared_map(thinned, indexes, jobs), strict=True):
            self.grids[index], self.variants[index], self.spare[index] = puzzle.givens, puzzle, len(cells) + len(rules)
            givens = [f"the given {self.batch.givens(index)[cell]} in {CELL_NAMES[cell]}" for cell in cells]
            self.removed[index] = [*givens, *map(name_of_rule, rules)]
            figures = {"variants": 1, "spare givens": len(cells), "spare clues": len(rules), "undecided": undecided}
            self.figures.update(figures)
            self.set_result(index, self.result(index)._replace(puzzle=puzzle, notes=(*notes_on_removal(figures),)))

    def problems(self, most: int) -> list[int]:
        """A puzzle with several solutions is one too, since nothing comes of it."""
        several = () if self.is_listed else islice(self.having(Status.MULTIPLE), most)
        return sorted({*super().problems(most), *several})

    def puzzles(self) -> list[str | None]:
        puzzles = [cells_to_string(self.grids[index]) if index in self.grids else None for index in range(len(self))]
        for index, variant in self.variants.items():
            puzzles[index] = variant.as_text()
        return puzzles

    def lines(self) -> str:
        return "".join([f"{text or status}\n" for text, status in zip(self.puzzles(), self.statuses(), strict=True)])

    def drawings(self, index: int) -> list[Drawing]:
        if index not in self.grids:
            return super().drawings(index)
        rules = self.variants[index].rules if index in self.variants else ()
        return [Drawing(self.grids[index], self.grids[index], rules=rules)]

    def own_columns(self) -> list[Column]:
        spare = [self.spare.get(index) for index in range(len(self))]
        return [Column("minimal", Kind.GRID, self.puzzles(), is_new=False), Column("spare", Kind.INTEGER, spare)]
