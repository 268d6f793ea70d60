"""The outcomes of many plain answers at once, since a model may get millions wrong. `answers` says what they mean."""

from collections.abc import Iterable, Iterator
from itertools import product

from sudoku.engine.checking.answers import MISFITS, only, outcome_of
from sudoku.engine.solving.solve import judge, where
from sudoku.grid import LINE
from sudoku.kernel.outcomes.run import compare, count_cells, name_cells
from sudoku.result import CODES, Status

# A plain answer has no marks, so an empty cell rules nothing out.
OUTCOMES = bytes(
    outcome_of(is_given, is_empty, is_empty or agrees)
    for is_given, is_empty, agrees in product((False, True), repeat=3)
)


def outcomes_of(puzzles: bytes | bytearray, answers: bytes | bytearray, solutions: bytes | bytearray) -> list[bytes]:
    """81 outcomes for each LINE of answer."""
    outcomes = compare(puzzles, answers, solutions, OUTCOMES)
    return [outcomes[start : start + 81] for start in range(0, len(outcomes), 81)]


def that_solve(puzzles: bytes | bytearray, answers: bytes | bytearray) -> Iterator[int]:
    """The LINEs of answer that are any solution of their puzzles: full, with no repeat, and with every given."""
    import numpy as np  # here, since the command line never asks this

    grids = np.frombuffer(answers, np.uint8).reshape(-1, LINE)[:, :81]
    givens = np.frombuffer(puzzles, np.uint8, grids.size).reshape(-1, 81)
    fits = ((grids != 0) & ((givens == 0) | (givens == grids))).all(axis=1)
    has_no_repeat = np.frombuffer(judge(grids.tobytes(), keep=0).codes, np.uint8) == CODES[Status.UNIQUE]
    return where((fits & has_no_repeat).tobytes(), True)


class WrongAnswers:
    """The 81 outcomes of each of some answers, held as one run of bytes."""

    def __init__(self, of_each: Iterable[bytes]) -> None:
        self.outcomes = b"".join(of_each)

    def counts(self, *outcomes: int) -> bytearray:
        """For each answer, how many of its cells have one of these outcomes."""
        return count_cells(self.outcomes, only(*outcomes))

    def misfit_names(self) -> list[str]:
        """For each answer, the names of the cells that do not fit, with a space between them."""
        return name_cells(self.outcomes, MISFITS)
