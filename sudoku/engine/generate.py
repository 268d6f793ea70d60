"""Making proper puzzles to order.

Each try starts as a full grid from a fixed rule and its own random numbers, and
loses its spare givens in random order. Only verdicts decide, so a seed gives
the same puzzles however the search is tuned. Givens are put back if more clues
are wanted, and the try is kept if it is as hard as was asked.
"""

import hashlib
import random
import secrets
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from sudoku.engine.deduce import Progress
from sudoku.engine.equivalence import NEW, Seen, canonical_forms
from sudoku.engine.minimize import without_spare
from sudoku.engine.path import moves_through
from sudoku.engine.rate import grade_of, rate_puzzle
from sudoku.engine.request import Request
from sudoku.grid import Cells, PuzzleError, orbits
from sudoku.kernel.search.run import fill_grids
from sudoku.puzzle import Puzzle
from sudoku.threads import as_ready

FEWEST_AT_ONCE, MOST_AT_ONCE = 16, 2048
MOST_TRIES = 100_000  # in a row with no puzzle, after which a request is given up


class TooRare(PuzzleError):
    pass


class Try(NamedTuple):
    puzzle: Cells  # with no given to spare
    solution: Cells
    name: str  # seeds its further choices


def _tries(seed: str, serials: range, symmetry: str, jobs: int) -> list[Try]:
    """Each depends on its own serial number and the seed alone."""
    groups = np.array([(orbit * 4)[:4] for orbit in orbits(symmetry)])  # padded by repeats
    names = [f"{seed}:{serial}" for serial in serials]
    noise = b"".join(hashlib.shake_128(name.encode()).digest(8 * 81) for name in names)
    randoms = np.frombuffer(noise, "<u4").reshape(len(names), 2 * 81)
    full = np.frombuffer(fill_grids(randoms[:, 81:].astype(np.uint16).tobytes()), np.uint8).reshape(-1, 81)
    puzzles = without_spare(full, jobs, groups[randoms[:, : len(groups)].argsort(axis=1, kind="stable").T])
    return list(map(Try, map(bytes, puzzles), map(bytes, full), names))


def _is_as_hard(request: Request, givens: Cells, solution: Cells) -> bool:
    puzzle = Puzzle(givens)
    if request.grade and grade_of(puzzle, request.grade) is not request.grade:
        return False
    if request.technique and grade_of(puzzle).rank < request.technique.grade.rank:
        return False
    if request.score:
        score = rate_puzzle(puzzle, request.score[1]).score
        if score is None or score < request.score[0]:
            return False
    moves = moves_through(Progress.at(puzzle, givens_decide=True), solution)
    return not request.technique or any(move.deduction.technique is request.technique for move in moves)


def _topped_up(request: Request, attempt: Try, keeps_difficulty: bool) -> Cells | None:
    """The puzzle with givens put back in random order, up to one of the counts that will do."""
    rng, puzzle = random.Random(attempt.name), attempt.puzzle
    counts = [count for count in request.clues or () if count >= 81 - puzzle.count(0)]
    wanted = counts[int(rng.random() * len(counts))] if counts else 0
    blanks = [orbit for orbit in orbits(request.symmetry) if not puzzle[orbit[0]] and wanted]
    for orbit in sorted(blanks, key=lambda _: rng.random()):
        if 81 - puzzle.count(0) + len(orbit) <= wanted:
            fuller = bytearray(puzzle)
            for cell in orbit:
                fuller[cell] = attempt.solution[cell]
            if not keeps_difficulty or _is_as_hard(request, bytes(fuller), attempt.solution):
                puzzle = bytes(fuller)
    return puzzle if 81 - puzzle.count(0) in counts else None


def _to_order(request: Request, attempt: Try) -> Cells | None:
    puzzle = _topped_up(request, attempt, keeps_difficulty=False) if request.clues else attempt.puzzle
    if puzzle is None or _is_as_hard(request, puzzle, attempt.solution):
        return puzzle
    # Givens put back at random make most puzzles easy, so a hard one gets only those that leave it hard.
    if puzzle != attempt.puzzle and _is_as_hard(request, attempt.puzzle, attempt.solution):
        return _topped_up(request, attempt, keeps_difficulty=True)
    return None


class PuzzleGenerator:
    """No two of the puzzles that one generator makes are equivalent."""

    def __init__(self, seed: int | None, jobs: int) -> None:
        self.seed, self.jobs = secrets.randbits(64) if seed is None else seed, jobs
        self.tries = self.made = 0
        self._last_success, self._seen = 0, Seen()

    def make(self, requests: list[Request], each: int) -> Iterator[bytes]:
        """So many for each request: some puzzles at a time, 81 bytes each, or none while the search goes on."""
        for request in requests:
            yield from self._make(request, each, each * len(requests))

    def _make(self, request: Request, number: int, total: int) -> Iterator[bytes]:
        seed = f"{self.seed}:{request.grade}:{request.symmetry}"
        if request[2:] != (None, None, None):
            seed += f":{request.clues}:{request.score}:{request.technique and request.technique.name}"
        first_try, first_made, wanted = self.tries, self.made, self.made + number
        while self.made < wanted:
            tried = self.tries - first_try
            expected = (wanted - self.made) * (tried + 1) // (self.made - first_made + 1)
            size = min(max(expected, FEWEST_AT_ONCE), MOST_AT_ONCE)
            tries = _tries(seed, range(tried, tried + size), request.symmetry, self.jobs)
            for outcomes in as_ready(partial(_to_order, request), tries, self.jobs):
                yield b"".join(self._accept(outcomes, wanted))
                if self.made == wanted:
                    return
                if self.tries - self._last_success >= MOST_TRIES:
                    found = f"found {self.made:,} of {total:,}, and gave up after {MOST_TRIES:,} tries in a row"
                    raise TooRare(f"{found}: such puzzles are very rare")

    def _accept(self, outcomes: list[Cells | None], wanted: int) -> Iterator[Cells]:
        for puzzle in outcomes:
            if self.made == wanted or self.tries - self._last_success >= MOST_TRIES:
                return
            self.tries += 1
            if puzzle and self._seen.add(canonical_forms(puzzle), [0]) == [NEW]:
                self.made, self._last_success = self.made + 1, self.tries
                yield puzzle
