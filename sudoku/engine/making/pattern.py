"""Searching for a proper puzzle whose clues stand in just the given cells.

A random grid almost never fits a sparse pattern: its clues leave thousands of
solutions. So the search keeps a short list of the fillings with the fewest,
changes one or two clues of the best, and counts again. Once some have a single
solution, it goes on in the same way towards no spare clue, if the puzzle must be
minimal, and then towards the difficulty that was asked for.

A filling is never taken twice, so the search walks out of a dead end. Only
counts decide, and never the order of solutions, so a seed gives the same puzzle
however the counting is tuned.
"""

import hashlib
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sudoku.engine.equivalence import NEW, Seen, canonical_forms
from sudoku.engine.making.difficulty import miss
from sudoku.engine.making.request import Request
from sudoku.grid import LINE, UNITS_OF, Cells
from sudoku.kernel.search.run import fill_grids, search
from sudoku.masks import ALL_DIGITS, BIT, digits_of

Fillings: TypeAlias = NDArray[np.uint8]  # a row for each, with a digit for each cell of the pattern

SHORTLIST = 16  # fillings that wait to be changed
PARENTS = 4  # of those, how many are changed in one step
# The bounds on a parent's children with one clue changed, and likewise on those with two.
FEWEST_CHILDREN, MOST_CHILDREN = 4, 50
SOLUTIONS_PER_BROOD = 10_000  # within those bounds, a parent has enough children to count about this many solutions
CHEAP_TO_COUNT = 1000  # solutions; the ceiling starts here
LAST_CEILING = 1 << 20  # the most solutions that a filling worth starting from may have
MOST_STEPS = 1000  # after this many, a fresh start is more promising

# Work is measured in solutions counted, of which a core does about five million a second.
WORK_OF_A_FILLING = 20
WORK_OF_A_SPARE_CHECK = 10  # of one clue
WORK_OF_A_RATING = 500
WORK_OF_AN_EXPLANATION = 10_000
QUICK_SCORE = 4  # a rating takes about three times as long for each point above this

BITS = np.array(BIT, np.uint16)
SIZES = np.array([mask.bit_count() for mask in range(512)], np.uint16)
NTH_DIGIT = np.array([(digits_of(mask) + [0] * 9)[:9] for mask in range(512)], np.uint8)


class Contender(NamedTuple):
    """A filling on the shortlist. Contenders sort with the best first."""

    solutions: int
    spare: int  # how many clues are spare, if it has one solution and must be minimal
    distance: int  # from the difficulty that was asked for, if it has one solution
    age: int  # lower for a newer one, so that the search moves on among equals
    clues: bytes


class Round(NamedTuple):
    tries: int  # how many fillings were counted
    work: int
    puzzle: Cells | None


class PatternSearch:
    """One search from a fresh start, which depends on the request and the name alone."""

    def __init__(self, request: Request, name: str, jobs: int) -> None:
        self.request, self.jobs = request, jobs
        self.cells = np.array(request.pattern)
        units = np.array(UNITS_OF)[self.cells]
        self.share_a_unit = (units[:, None] == units[None, :]).any(axis=2)
        self.chance = np.random.PCG64(int.from_bytes(hashlib.sha256(name.encode()).digest()))
        self.shortlist: list[Contender] = []
        self.seen = Seen()
        self.ceiling = CHEAP_TO_COUNT  # the most solutions that a filling may have to join the shortlist

    def steps(self) -> Iterator[Round]:
        """Yield a Round for each step of the search. Only the last Round can have a puzzle."""
        for number in range(MOST_STEPS):
            step = self._judge(self._next_fillings(), age=-number)
            yield step
            if step.puzzle:
                return
            self.shortlist = sorted(self.shortlist)[:SHORTLIST]
            if self.shortlist:
                # Counting many solutions is slow. So while even the best filling has very many, a child must have no
                # more than that one.
                best, worst = self.shortlist[0].solutions, self.shortlist[-1].solutions
                self.ceiling = min(worst, max(best, CHEAP_TO_COUNT))
            else:
                self.ceiling = min(max(4 * self.ceiling, CHEAP_TO_COUNT), LAST_CEILING)

    def _next_fillings(self) -> Fillings:
        brood = min(max(SOLUTIONS_PER_BROOD // self.ceiling, FEWEST_CHILDREN), MOST_CHILDREN)
        if not self.shortlist:
            # Clues from a full grid always have a solution, which a dense pattern needs. Random clues leave fewer
            # solutions.
            from_grids = self._from_full_grids(brood)
            return np.concatenate([from_grids, self._changed(from_grids, len(self.cells))])
        is_far_from_proper = self.ceiling > CHEAP_TO_COUNT
        if is_far_from_proper:
            best = self.shortlist[:1]  # it stays until a child beats it, since a fresh start would cost more
        else:
            best, self.shortlist = self.shortlist[:PARENTS], self.shortlist[PARENTS:]
        parents = np.array([list(contender.clues) for contender in best], np.uint8).repeat(brood, axis=0)
        return np.concatenate([self._changed(parents, 1), self._changed(parents, 2)])

    def _randoms(self, rows: int, columns: int) -> NDArray[np.uint16]:
        return self.chance.random_raw(rows * columns).astype(np.uint16).reshape(rows, columns)

    def _from_full_grids(self, number: int) -> Fillings:
        grids = np.frombuffer(fill_grids(self._randoms(number, 81).tobytes()), np.uint8).reshape(number, 81)
        return grids[:, self.cells]

    def _changed(self, parents: Fillings, changes: int) -> Fillings:
        """Give `changes` clues of each parent new digits, with no repeat in a unit.

        Drop a child where no digit fits.
        """
        children, rows = parents.copy(), np.arange(len(parents))
        places = self._randoms(*parents.shape).argsort(axis=1, kind="stable").T[:changes]
        children[rows, places] = 0
        barred = BITS[parents[rows, places[0]]]  # so that the child differs from its parent
        for place, draw in zip(places, self._randoms(changes, len(parents)), strict=True):
            taken = np.bitwise_or.reduce(BITS[children] * self.share_a_unit[place], axis=1)
            free = ALL_DIGITS & ~(taken | barred)
            children[rows, place] = NTH_DIGIT[free, draw % np.maximum(SIZES[free], 1)]
            barred[:] = 0
        whole: Fillings = children[children.all(axis=1)]
        return whole

    def _judge(self, fillings: Fillings, age: int) -> Round:
        """Count the fillings' solutions, and shortlist new ones that have few. Stop at one that meets the request."""
        grids = np.zeros((len(fillings), 81), np.uint8)
        grids[:, self.cells] = fillings
        found = search(grids.tobytes(), limit=self.ceiling + 1, keep=1, jobs=self.jobs)
        counts = np.asarray(found.counts)
        work = int(counts.sum()) + WORK_OF_A_FILLING * len(fillings)

        few = np.flatnonzero((counts > 0) & (counts <= self.ceiling))
        twins = self.seen.add(canonical_forms(grids[few].tobytes()), [0] * len(few))
        for index, twin in zip(few.tolist(), twins, strict=True):
            if twin != NEW:
                continue
            distance = spare = 0
            if counts[index] == 1 and self.request.minimal:
                spare = self._count_spare(grids[index])
                work += WORK_OF_A_SPARE_CHECK * len(self.cells)
            if counts[index] == 1 and not spare:
                puzzle, solution = grids[index].tobytes(), bytes(found.solutions[LINE * index : LINE * index + 81])
                distance, score, was_explained = miss(self.request, puzzle, solution)
                work += WORK_OF_A_RATING * 3 ** max(0, int(score) - QUICK_SCORE)
                work += WORK_OF_AN_EXPLANATION if was_explained else 0
                if distance == 0:
                    return Round(len(fillings), work, puzzle)
            self.shortlist.append(Contender(int(counts[index]), spare, distance, age, fillings[index].tobytes()))
        return Round(len(fillings), work, None)

    def _count_spare(self, puzzle: NDArray[np.uint8]) -> int:
        """How many of its clues a proper puzzle could do without, each alone."""
        thinner = np.tile(puzzle, (len(self.cells), 1))
        thinner[np.arange(len(self.cells)), self.cells] = 0
        return int(np.count_nonzero(np.asarray(search(thinner.tobytes(), limit=2).counts) == 1))
