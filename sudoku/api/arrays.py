"""The quick way through `solve_many`, for an array of digits.

For easy puzzles, a fifth of the time can go on the system's handing out of fresh memory, a small page at a time.
NumPy asks for large pages, and `bytes` do not. So the puzzles and solutions stay in arrays until a report is needed.
"""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeGuard

import numpy as np

from sudoku.api.arguments import GRIDS_LOOKED_AT
from sudoku.api.results import Results
from sudoku.batch import Batch
from sudoku.engine.solving.solve import judge
from sudoku.grid import LINE
from sudoku.questions.solve import Solutions
from sudoku.report import Report
from sudoku.result import STATUSES

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from sudoku.grid import Grid


def is_plain_array(puzzles: object) -> TypeGuard[NDArray[Any]]:
    """Whether these are grids of whole numbers from 0 to 9. An early 9 shows that they are in no other coding."""
    if type(puzzles) is not np.ndarray or puzzles.dtype.kind not in "iu" or puzzles.shape[1:] not in ((81,), (9, 9)):
        return False
    unsigned = puzzles.view(puzzles.dtype.str.replace("i", "u"))  # in which a negative number is too large
    return 9 in puzzles[:GRIDS_LOOKED_AT] and bool(unsigned.max() <= 9)


class ArrayResults(Results):
    def __init__(self, puzzles: NDArray[Any], first: bool, jobs: int) -> None:
        memory = np.zeros((81 + LINE) * len(puzzles), np.uint8)  # in one piece, since its ends get small pages
        self._cells, self._lines = memory[: puzzles.size], memory[puzzles.size :]
        self._cells.reshape(puzzles.shape)[:] = puzzles
        self._verdicts = judge(self._cells.data, first=first, jobs=jobs, into=self._lines.data)

    def __len__(self) -> int:
        return len(self._verdicts.codes)

    def __repr__(self) -> str:
        return repr(Results(self._report))

    @cached_property
    def _report(self) -> Report:  # type: ignore[override]
        batch, lines = Batch(), bytearray(self._lines.data)
        batch.start_with(self._cells.tobytes())
        # The arrays become views of these copies, so that nothing is held twice.
        self._cells, self._lines = np.frombuffer(batch.puzzles, np.uint8), np.frombuffer(lines, np.uint8)
        return Solutions(batch, self._verdicts._replace(lines=lines))

    @cached_property
    def statuses(self) -> NDArray[np.str_]:
        return np.array(STATUSES, str)[np.frombuffer(self._verdicts.codes, np.uint8)]

    @cached_property
    def solutions(self) -> Grid:
        return self._lines.reshape(-1, LINE)[:, :81].copy().reshape(-1, 9, 9)

    def __reduce__(self) -> tuple[type[Results], tuple[Report], dict[str, Any]]:
        """A copy keeps the arrays that were handed out, since the caller may have edited them."""
        arrays: dict[str, Any] = {name: vars(self)[name] for name in ("statuses", "solutions") if name in vars(self)}
        return Results, (self._report,), arrays
