"""Making proper puzzles, many at once so that every lane has one.

Each starts as a full grid from a fixed rule and its own random numbers. Its givens are
then taken out in random order, each staying out if the solution is still unique.
One pass is enough: a given that was needed is still needed with fewer around it.
Only verdicts decide, so a seed gives the same puzzles however the search is tuned.
"""

import hashlib
import secrets
from collections.abc import Iterator

import numpy as np

from sudoku.engine.rate import grade_of
from sudoku.grid import SYMMETRIES, Cells
from sudoku.kernel.search.run import fill_grids, search
from sudoku.result import Grade

FEWEST_AT_ONCE, MOST_AT_ONCE = 16, 2048


def symmetric_groups(symmetry: str) -> list[tuple[int, ...]]:
    """The groups of cells that are given or blank together, each padded to four by repeats."""
    image = SYMMETRIES[symmetry]
    orbits = ((cell, image(cell), image(image(cell)), image(image(image(cell)))) for cell in range(81))
    return [orbit for orbit in orbits if orbit[0] == min(orbit)]


def _minimal_puzzles(seed: str, serials: range, symmetry: str, jobs: int) -> bytes:
    """The puzzles with these serial numbers. Each depends on its own number and the seed alone."""
    groups, size = np.array(symmetric_groups(symmetry)), len(serials)
    noise = b"".join(hashlib.shake_128(f"{seed}:{serial}".encode()).digest(8 * 81) for serial in serials)
    randoms = np.frombuffer(noise, "<u4").reshape(size, 2 * 81)
    puzzles = np.frombuffer(fill_grids(randoms[:, 81:].astype(np.uint16).tobytes()), np.uint8).reshape(size, 81)

    for turn in randoms[:, : len(groups)].argsort(axis=1, kind="stable").T:
        trials = puzzles.copy()
        np.put_along_axis(trials, groups[turn], 0, axis=1)
        unique = np.asarray(search(trials.tobytes(), limit=2, jobs=jobs).counts) == 1
        puzzles[unique] = trials[unique]
    return puzzles.tobytes()


def generate_cells(wanted: int, grade: Grade | None, symmetry: str, seed: int | None, jobs: int) -> Iterator[Cells]:
    request = f"{secrets.randbits(64) if seed is None else seed}:{grade}:{symmetry}"
    serial = 0
    while wanted:
        size = min(max(wanted * (4 if grade else 1), FEWEST_AT_ONCE), MOST_AT_ONCE)
        puzzles = _minimal_puzzles(request, range(serial, serial + size), symmetry, jobs)
        serial += size
        for start in range(0, len(puzzles), 81):
            cells = puzzles[start : start + 81]
            if wanted and (grade is None or grade_of(cells, grade) is grade):
                wanted -= 1
                yield cells
