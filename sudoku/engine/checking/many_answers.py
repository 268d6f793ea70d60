"""The outcomes of many plain answers at once, since a model may get millions wrong. `answers` says what they mean.

Each step works on the bytes of all the answers together, as one long int or through a translate table, and so
costs no call of Python's for each answer.
"""

from collections.abc import Iterable, Iterator
from operator import itemgetter

from sudoku.engine.checking.answers import MISFITS, outcome_of
from sudoku.engine.solving.solve import judge, where
from sudoku.grid import CELL_NAMES, LINE
from sudoku.result import CODES, Status

# What is known of a cell is first gathered in one byte:
#
#     bit       5          4                3 to 0
#         | is a given | is empty | its digit XOR the solution's |
IS_GIVEN, IS_EMPTY, DIFFERENCE = 0b100000, 0b010000, 0b001111
GIVEN_BITS, EMPTY_BITS = bytes([0] + [IS_GIVEN] * 255), bytes([IS_EMPTY] + [0] * 255)
END = b"\n"  # of one answer's outcomes. It is no outcome itself.
PLACES = bytes(range(1, LINE + 1))  # of each cell in a LINE, and of its END
EVERY_BYTE = bytes(range(256))
MISFITS_AND_END = bytes(255 if MISFITS[code] or code == END[0] else 0 for code in EVERY_BYTE)  # a translate table
END_NAME = "r0c\n"  # which stands for END among the names of cells
ROW_AT = bytes.maketrans(PLACES, "".join(name[1] for name in (*CELL_NAMES, END_NAME)).encode())
COLUMN_AT = bytes.maketrans(PLACES, "".join(name[3] for name in (*CELL_NAMES, END_NAME)).encode())


def _outcome_of_bits(bits: int) -> int:
    is_empty = bool(bits & IS_EMPTY)
    fits = is_empty or bits & DIFFERENCE == 0  # a plain answer has no marks, so an empty cell rules nothing out
    return outcome_of(bool(bits & IS_GIVEN), is_empty, fits)


OUTCOME_OF_BITS = bytes(map(_outcome_of_bits, range(256)))


def outcomes_of(puzzles: bytes | bytearray, answers: bytes | bytearray, solutions: bytes | bytearray) -> list[bytes]:
    """81 outcomes for each LINE of answer."""
    givens = b"\0".join([puzzles[start : start + 81] for start in range(0, len(answers) // LINE * 81, 81)])
    bits = int.from_bytes(answers, "little") ^ int.from_bytes(solutions[: len(answers)], "little")
    bits |= int.from_bytes(answers.translate(EMPTY_BITS), "little")
    bits |= int.from_bytes(givens.translate(GIVEN_BITS), "little")
    outcomes = bits.to_bytes(len(answers), "little").translate(OUTCOME_OF_BITS)
    return [outcomes[start : start + 81] for start in range(0, len(outcomes), LINE)]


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
        self.lines = END.join([*of_each, b""])

    def counts(self, *outcomes: int) -> list[int]:
        """For each answer, how many of its cells have one of these outcomes."""
        others = EVERY_BYTE.translate(None, bytes(outcomes) + END)
        return list(map(len, self.lines.translate(None, others).split(END)[:-1]))

    def misfit_names(self) -> list[str]:
        """For each answer, the names of the cells that do not fit, with a space between them."""
        bits = int.from_bytes(self.lines.translate(MISFITS_AND_END)) & int.from_bytes(
            PLACES * (len(self.lines) // LINE)
        )
        places = bits.to_bytes(len(self.lines)).translate(None, b"\0")
        names = bytearray(b" r?c?") * len(places)
        names[2::5], names[4::5] = places.translate(ROW_AT), places.translate(COLUMN_AT)
        # Each line has a space before its first name, and ends with a space and what is left of END_NAME.
        return list(map(itemgetter(slice(1, -len(END_NAME))), names.decode().split("\n")[:-1]))
