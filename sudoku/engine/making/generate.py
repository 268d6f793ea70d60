"""Making proper puzzles to order.

Each try starts as a full grid from a fixed rule and its own random numbers, and
loses its spare givens in random order. Only verdicts decide, so a seed gives
the same puzzles however the search is tuned. Givens are put back if more clues
are wanted, and the try is kept if it is as hard as was asked.

A pattern's clues are found by `pattern`, and variants are made by `make_variants`.
"""

from __future__ import annotations

import hashlib
import itertools
import secrets
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import compress, islice
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from sudoku.engine.equivalence import NEW, Seen, canonical_forms
from sudoku.engine.making.difficulty import is_as_hard
from sudoku.engine.making.minimize import without_spare
from sudoku.engine.making.request import Request
from sudoku.engine.making.topping_up import Try, topped_up
from sudoku.grid import Cells, PuzzleError, orbits
from sudoku.kernel.search.run import fill_grids
from sudoku.threads import as_ready

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from sudoku.engine.making.make_variants import NewVariant

Made = TypeVar("Made")

MOST_AT_ONCE = 2048
MOST_FOR_IDLE_THREADS = 16  # tries that are made at once only because there are threads for them
# A request is given up after this many tries in a row, or this much work, with no puzzle. No clock is used, so a seed
# always ends the same way.
MOST_TRIES = 100_000
MOST_VARIANT_TRIES, MOST_SLOW_TRIES = 10_000, 300
MOST_PATTERN_WORK = 300_000_000  # in the measure of `pattern`: about a minute


class TooRare(PuzzleError):
    pass


@cache
def _groups(symmetry: str) -> NDArray[np.intp]:
    """The orbits, each padded by repeats to the size of the largest."""
    size = max(map(len, orbits(symmetry)))
    return np.array([(orbit * size)[:size] for orbit in orbits(symmetry)])


def _tries(seed: str, serials: range, symmetry: str, jobs: int) -> list[Try]:
    """Make a try for each serial number. Each try depends only on its serial number and the seed."""
    groups = _groups(symmetry)
    names = [f"{seed}:{serial}" for serial in serials]
    noise = b"".join(hashlib.shake_128(name.encode()).digest(8 * 81) for name in names)
    randoms = np.frombuffer(noise, "<u4").reshape(len(names), 2 * 81)
    full = np.frombuffer(fill_grids(randoms[:, 81:].astype(np.uint16).tobytes()), np.uint8).reshape(-1, 81)
    puzzles = without_spare(full, jobs, groups[randoms[:, : len(groups)].argsort(axis=1, kind="stable").T])
    return list(map(Try, map(bytes, puzzles), map(bytes, full), names))


def _is_choosy(request: Request) -> bool:
    """Whether a try may fail to be what was asked for."""
    return bool(request.grade or request.clues or request.score or request.technique)


def _to_order(request: Request, attempt: Try) -> Cells | None:
    puzzle = topped_up(request, attempt) if request.clues else attempt.puzzle
    if puzzle is None or is_as_hard(request, puzzle, attempt.solution):
        return puzzle
    # Givens put back at random make most puzzles easy, so a hard one gets only those that leave it hard.
    if puzzle != attempt.puzzle and is_as_hard(request, attempt.puzzle, attempt.solution):
        return topped_up(request, attempt, lambda fuller: is_as_hard(request, fuller, attempt.solution))
    return None


class PuzzleGenerator:
    """No two of the puzzles that one generator makes are equivalent, and no two variants have the same solution.

    Its methods yield puzzles in batches. A batch may be empty while the search goes on.
    """

    def __init__(self, seed: int | None, jobs: int) -> None:
        self.seed, self.jobs = secrets.randbits(64) if seed is None else seed, jobs
        self.tries = self.made = 0
        self._total = 0  # how many puzzles were asked for
        self._last_success = 0  # the value of `tries` when the last puzzle was made
        self._forms = Seen()
        self._solutions: set[Cells] = set()

    def make(self, requests: list[Request], each: int) -> Iterator[bytes]:
        """Yield `each` classic puzzles for every request, as 81 bytes per puzzle."""
        self._total += each * len(requests)
        for request in requests:
            if request.pattern:
                yield from self._fit_pattern(request, each)
            else:
                attempt, threads = partial(self._try_classic, request), self.jobs if _is_choosy(request) else 1
                yield from map(b"".join, self._keep_trying(attempt, self._are_new_puzzles, each, MOST_TRIES, threads))

    def make_variants(self, requests: list[Request], each: int) -> Iterator[list[NewVariant]]:
        self._total += each * len(requests)
        for request in requests:
            yield from self._make_variants(request, each)

    def _make_variants(self, request: Request, number: int) -> Iterator[list[NewVariant]]:
        from sudoku.engine.making.make_variants import VariantMaker  # here, so that classic puzzles load none of it

        maker, seed = VariantMaker(request), self._seed_for(request)

        def attempt(serials: range) -> Iterator[list[NewVariant | None]]:
            return as_ready(maker.attempt, [f"{seed}:{serial}" for serial in serials], self.jobs)

        patience = MOST_SLOW_TRIES if maker.is_slow else MOST_VARIANT_TRIES
        return self._keep_trying(attempt, self._are_new_variants, number, patience, self.jobs)

    def _seed_for(self, request: Request) -> str:
        """The seed of a request.

        Newer options join it only when they are used, so adding one changes no seeded puzzle.
        """
        seed = f"{self.seed}:{request.grade}:{request.symmetry}"
        if request.clues or request.score or request.technique:
            seed += f":{request.clues}:{request.score}:{request.technique and request.technique.name}"
        if request.pattern or request.rules:
            seed += f":{request.pattern}:{request.rules}"
        return seed

    def _try_classic(self, request: Request, serials: range) -> Iterator[list[Cells | None]]:
        tries = _tries(self._seed_for(request), serials, request.symmetry, self.jobs)
        if not _is_choosy(request):
            return iter([[attempt.puzzle for attempt in tries]])
        return as_ready(partial(_to_order, request), tries, self.jobs)

    def _are_new_puzzles(self, puzzles: list[Cells]) -> list[bool]:
        if self._total == 1:  # so it can have no twin
            return [True] * len(puzzles)
        twins = self._forms.add(canonical_forms(b"".join(puzzles)), [0] * len(puzzles))
        return [twin == NEW for twin in twins]

    def _are_new_variants(self, variants: list[NewVariant]) -> list[bool]:
        are_new = []
        for variant in variants:
            are_new.append(variant.solution not in self._solutions)
            self._solutions.add(variant.solution)
        return are_new

    def _keep_trying(
        self,
        attempt: Callable[[range], Iterator[list[Made | None]]],
        are_new: Callable[[list[Made]], list[bool]],
        number: int,
        patience: int,
        threads: int,
    ) -> Iterator[list[Made]]:
        """Make tries by their serial numbers, as many at once as seem to be needed, and take their puzzles in order."""
        first_try, first_made, wanted = self.tries, self.made, self.made + number
        while self.made < wanted:
            tried = self.tries - first_try
            expected = (wanted - self.made) * (tried + 1) // (self.made - first_made + 1)
            size = min(max(expected, min(threads, MOST_FOR_IDLE_THREADS)), MOST_AT_ONCE)
            for outcomes in attempt(range(tried, tried + size)):
                yield self._accept(iter(outcomes), are_new, wanted, patience)
                if self.made == wanted:
                    return
                if self.tries - self._last_success >= patience:
                    raise self._giving_up("such puzzles are very rare")

    def _accept(
        self, outcomes: Iterator[Made | None], are_new: Callable[[list[Made]], list[bool]], wanted: int, patience: int
    ) -> list[Made]:
        """Take the new puzzles from some outcomes, in batches that never pass the try at which the run could end."""
        accepted: list[Made] = []
        while True:
            still_wanted, tries_left = wanted - self.made, self._last_success + patience - self.tries
            part = list(islice(outcomes, min(still_wanted, tries_left)))
            if not part:
                return accepted
            made_by_try = {self.tries + 1 + index: made for index, made in enumerate(part) if made is not None}
            self.tries += len(part)
            if made_by_try:
                for try_number in compress(made_by_try, are_new(list(made_by_try.values()))):
                    self.made, self._last_success = self.made + 1, try_number
                    accepted.append(made_by_try[try_number])

    def _fit_pattern(self, request: Request, number: int) -> Iterator[bytes]:
        """Each puzzle comes from a search of its own, so that no two are near twins."""
        from sudoku.engine.making.pattern import PatternSearch  # here, since its tables take a moment to make

        wanted, fruitless_work = self.made + number, 0
        names = (f"{self._seed_for(request)}:{serial}" for serial in itertools.count())
        while self.made < wanted:
            for step in PatternSearch(request, next(names), self.jobs).steps():
                self.tries += step.tries
                fruitless_work += step.work
                if step.puzzle and self._are_new_puzzles([step.puzzle]) == [True]:
                    self.made, self._last_success, fruitless_work = self.made + 1, self.tries, 0
                    yield step.puzzle
                elif fruitless_work > MOST_PATTERN_WORK:
                    raise self._giving_up("this pattern has few such puzzles, or none")
                else:
                    yield b""

    def _giving_up(self, reason: str) -> TooRare:
        found, in_vain = f"found {self.made:,} of {self._total:,}", self.tries - self._last_success
        return TooRare(f"{found}, and gave up after {in_vain:,} tries in a row: {reason}")
