"""`minimize`: proper puzzles without their spare givens."""

from sudoku.batch import Batch
from sudoku.engine.solving.solve import solve_batch
from sudoku.grid import Cells, cells_to_string
from sudoku.questions.changes import Thinning
from sudoku.report import Column, Drawing, Kind, Report
from sudoku.result import Status
from sudoku.words import counted


class Minimal(Report):
    def __init__(self, batch: Batch, jobs: int) -> None:
        import numpy as np

        from sudoku.engine.making.minimize import without_spare

        super().__init__(batch, solve_batch(batch, keep=0, jobs=jobs))
        proper = list(self.having(Status.UNIQUE))
        grids = without_spare(np.frombuffer(batch.puzzles, np.uint8).reshape(-1, 81)[proper], jobs)
        self.grids: dict[int, Cells] = dict(zip(proper, map(bytes, grids), strict=True))
        self.spare = {index: grid.count(0) - self.verdicts.blanks[index] for index, grid in self.grids.items()}
        for index, spare in self.spare.items():
            self.set_result(index, self.result(index)._replace(notes=(f"{counted(spare, 'spare given')} removed",)))
        self.figures.update({"puzzles": len(proper), "spare": sum(self.spare.values())})
        if batch.cargo.has_rows:
            from sudoku.questions.thinning import thin_kept_columns

            thin_kept_columns(batch, {index: Thinning(batch.givens(index), grid) for index, grid in self.grids.items()})

    def puzzles(self) -> list[str | None]:
        return [cells_to_string(self.grids[index]) if index in self.grids else None for index in range(len(self))]

    def lines(self) -> str:
        return "".join([f"{text or status}\n" for text, status in zip(self.puzzles(), self.statuses(), strict=True)])

    def drawings(self, index: int) -> list[Drawing]:
        return [Drawing(self.grids[index], self.grids[index])] if index in self.grids else super().drawings(index)

    def own_columns(self) -> list[Column]:
        spare = [self.spare.get(index) for index in range(len(self))]
        return [Column("minimal", Kind.GRID, self.puzzles(), is_new=False), Column("spare", Kind.INTEGER, spare)]
