"""Putting givens back into a puzzle that has too few for the request."""

import random
from collections.abc import Callable
from typing import NamedTuple

from sudoku.engine.making.request import Request
from sudoku.grid import Cells, orbits


class Try(NamedTuple):
    puzzle: Cells  # with no given to spare
    solution: Cells
    name: str  # seeds its further choices


def topped_up(request: Request, attempt: Try, will_do: Callable[[Cells], bool] = lambda givens: True) -> Cells | None:
    """Put givens back in random order, up to one of the numbers asked for. Return None if no such number is reached.

    A given is put back only if `will_do` accepts the fuller puzzle.
    """
    rng, puzzle = random.Random(attempt.name), attempt.puzzle
    counts = [count for count in request.clues or () if count >= 81 - puzzle.count(0)]
    if not counts:
        return None
    wanted = counts[int(rng.random() * len(counts))]
    blanks = [orbit for orbit in orbits(request.symmetry) if not puzzle[orbit[0]]]
    for orbit in sorted(blanks, key=lambda _: rng.random()):
        if 81 - puzzle.count(0) + len(orbit) <= wanted:
            fuller = bytearray(puzzle)
            for cell in orbit:
                fuller[cell] = attempt.solution[cell]
            if will_do(bytes(fuller)):
                puzzle = bytes(fuller)
    return puzzle if 81 - puzzle.count(0) in counts else None
