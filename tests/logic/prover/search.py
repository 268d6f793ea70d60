"""The brute force."""

from functools import reduce
from operator import or_

from tests.logic.prover.bits import cell_of, digit_of, each, in_cell

MOST_TRIES = 100_000


class TooLongError(Exception):
    """The search gave up, which shows nothing about the step."""


class Search:
    """Tries every way to make some choices, and to fill the cells of some facts."""

    def __init__(self, rivals, choices=(), facts=()):
        self.rivals, self.facts, self.facts_at = rivals, facts, {}
        for fact in facts:
            for cell in fact.cells:
                self.facts_at.setdefault(cell, []).append(fact)
        self.first = [choice for fact in facts for choice in fact.first_choices]
        self.choices = tuple(dict.fromkeys([*self.first, *choices, *map(in_cell, self.facts_at)]))
        self.failures = dict.fromkeys(self.choices, 1)  # a choice that often fails is made early
        self.grid, self.dead_ends, self.tries = bytearray(81), set(), 0

    def refutes(self, alive, true=0):
        """Whether there is no way among these candidates, or none in which that one is true."""
        self.grid, self.tries = bytearray(81), 0
        return not (self._can_take(true, alive, self.choices) if true else self._can_finish(alive, self.choices))

    def _can_take(self, one, alive, choices):
        self.tries += 1
        if self.tries > MOST_TRIES:
            raise TooLongError
        cell, alive = cell_of(one), alive & ~self.rivals[one]
        self.grid[cell] = digit_of(one)
        is_possible = all(fact.allows(self.grid, alive) for fact in self.facts_at.get(cell, ())) and self._can_finish(
            alive, tuple([choice for choice in choices if not choice & one])
        )
        self.grid[cell] = 0
        return is_possible

    def _next_choice(self, alive, choices):
        fewest = min(choices, key=lambda choice: (alive & choice).bit_count())
        if (alive & fewest).bit_count() < 2:
            return fewest
        first = next((choice for choice in self.first if choice in choices), None)
        return first or min(choices, key=lambda choice: (alive & choice).bit_count() / self.failures[choice])

    def _can_finish(self, alive, choices):
        if not choices:
            return True
        state = alive & reduce(or_, choices), choices, tuple([fact.state(self.grid) for fact in self.facts])
        if state in self.dead_ends:
            return False
        choice, tries = self._next_choice(alive, choices), self.tries
        if any(self._can_take(one, alive, choices) for one in each(alive & choice)):
            return True
        self.failures[choice] += self.tries - tries == (alive & choice).bit_count()
        self.dead_ends.add(state)
        return False
