"""A smallest *clash* in a variant with no solution: some of its suspects that cannot all hold.

The search first shrinks a clash until it needs every member. Then it looks for a smaller one elsewhere, for as long as
its work lasts. A set counts as a clash only once a search has shown that it has no solution.
"""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from sudoku.engine.checking.suspects import Suspect, puzzle_of, rules_beside_suspects, suspects_of
from sudoku.engine.checking.trials import Trials
from sudoku.grid import COLUMNS, ROWS, UNITS, UNITS_OF
from sudoku.puzzle import Puzzle
from sudoku.variants.groupings import regions_of
from sudoku.variants.rule import Rule

Subset: TypeAlias = frozenset[int]  # some suspects, by their places in the puzzle's list

WORK_TO_SHRINK, WORK_TO_BETTER, WORK_TO_CONFIRM = 70_000_000, 30_000_000, 60_000_000
WORK_OF_A_BRANCH = 1000  # in the search for a smaller clash, with no trial
PATIENCE_TO_CONFIRM = 6
LARGEST_UNCONFIRMED = 12  # a longer list that may have bystanders in it is no help
SHAPE_OF_THE_GRID = ("regions", "no-boxes")  # these rules replace the boxes, so they are never left out


class Clash(NamedTuple):
    suspects: list[Suspect]
    rules: list[Rule]  # of the whole grid, that it needs
    needs_all: bool  # whether it was shown that the rest can hold without any one of the suspects
    puzzle: Puzzle  # with nothing else in it


def find_clash(puzzle: Puzzle, broken_cells: Iterable[int] = ()) -> Clash | None:
    """Of a puzzle that has no solution. Where the givens break a rule outright, it is sought in those cells alone."""
    search = ClashSearch(puzzle)
    at_breach = search.touching(broken_cells)
    if at_breach and search.clashes(at_breach):
        clash = search.shrunk(at_breach)
    else:
        clash = search.first_clash()
        search.trials = Trials(WORK_TO_BETTER)
        clash = search.best_around(clash)
        search.trials = Trials(WORK_TO_BETTER)
        smaller = search.smaller_than(clash)
        clash = clash if smaller is None else smaller
    search.trials = Trials(WORK_TO_CONFIRM)
    clash, needs_all = search.confirmed(clash)
    if not needs_all and len(clash) > LARGEST_UNCONFIRMED:
        return None
    suspects = [search.suspects[index] for index in sorted(clash)]
    rules = _rules_needed(suspects, search.rules)
    return Clash(
        suspects, [rule for rule in rules if rule.kind not in SHAPE_OF_THE_GRID], needs_all, puzzle_of(suspects, rules)
    )


def _rules_needed(suspects: list[Suspect], rules: list[Rule]) -> list[Rule]:
    trials, needed = Trials(WORK_TO_BETTER), rules
    for rule in rules:
        fewer = [other for other in needed if other != rule]
        rest = puzzle_of(suspects, fewer)
        if rule.kind not in SHAPE_OF_THE_GRID and trials.count(rest.starting_masks, rest.rules, 1) == 0:
            needed = fewer
    return needed


class ClashSearch:
    def __init__(self, puzzle: Puzzle) -> None:
        self.suspects, self.rules = suspects_of(puzzle), rules_beside_suspects(puzzle)
        self.everything: Subset = frozenset(range(len(self.suspects)))
        self.trials = Trials(WORK_TO_SHRINK)
        self.solvable: list[Subset] = []
        self.unsolvable: list[Subset] = [self.everything]
        self.full_grown: list[Subset] = []  # solvable sets to which nothing more could be added

    def clashes(self, subset: Subset, patience: int = 1) -> bool | None:
        """None if that was not settled."""
        if any(subset <= other for other in self.solvable):
            return False
        if any(subset >= other for other in self.unsolvable):
            return True
        puzzle = puzzle_of([self.suspects[index] for index in sorted(subset)], self.rules)
        found = self.trials.count(puzzle.starting_masks, puzzle.rules, 1, patience)
        if found is None:
            return None
        (self.solvable if found else self.unsolvable).append(subset)
        return not found

    def touching(self, cells: Iterable[int]) -> Subset:
        area = set(cells)
        return frozenset(index for index, suspect in enumerate(self.suspects) if not area.isdisjoint(suspect.cells))

    def first_clash(self) -> Subset:
        """Small clashes are mostly local, so it looks in each unit, then each band and stack, then everywhere."""
        units = [*regions_of(self.rules), *ROWS, *COLUMNS]
        thirds = [sum(lines[first : first + 3], ()) for lines in (ROWS, COLUMNS) for first in (0, 3, 6)]
        for areas in (units, thirds):
            if found := [self.shrunk(subset) for subset in map(self.touching, areas) if self.clashes(subset)]:
                return min(found, key=len)
        return self.shrunk(self.everything)

    def shrunk(self, clash: Subset, near: Subset = frozenset()) -> Subset:
        """Drop members until the clash needs all that are left.

        The members are put in order, and bisection finds how many of the first ones it takes to make a clash. The last
        of those is needed, and all that come after it are dropped. This is repeated with the ones before it.
        """
        needed: Subset = frozenset()
        waiting = self._nearest_first(clash, near)
        while waiting and not self.trials.are_over:
            too_few, enough = -1, len(waiting)
            while enough - too_few > 1:
                middle = (too_few + enough) // 2
                if self.clashes(needed.union(waiting[:middle])):
                    enough = middle
                else:
                    too_few = middle
            if not enough:
                return needed
            needed |= {waiting[enough - 1]}
            waiting = self._nearest_first(waiting[: enough - 1], needed)
        return needed.union(waiting)

    def _nearest_first(self, subset: Iterable[int], others: Subset) -> list[int]:
        """By how many of the others' cells share a row, a column or a box with each cell of theirs."""
        crowd = {cell for index in others for cell in self.suspects[index].cells}
        in_unit = [len(crowd.intersection(unit)) for unit in UNITS]

        def nearness(index: int) -> float:
            cells = self.suspects[index].cells
            return sum(in_unit[unit] for cell in cells for unit in UNITS_OF[cell]) / len(cells)

        return sorted(sorted(subset), key=nearness, reverse=True)

    def confirmed(self, clash: Subset) -> tuple[Subset, bool]:
        """The clash without what longer trials can clear, and whether it was shown to need all the rest."""
        for index in sorted(clash):
            if not self.trials.are_over and self.clashes(clash - {index}, PATIENCE_TO_CONFIRM):
                clash -= {index}
        return clash, all(any(clash - {index} <= other for other in self.solvable) for index in clash)

    def best_around(self, clash: Subset) -> Subset:
        """The smallest of this clash and those that come of starting again near each of its members."""
        best = clash
        for index in sorted(clash):
            if not self.trials.are_over:
                best = min(best, self.shrunk(self.everything, near=frozenset([index])), key=len)
        return best

    def smaller_than(self, clash: Subset) -> Subset | None:
        """The smallest of all, if the work lasts to find it and it is smaller."""
        for size in range(len(clash)):
            if (found := self._completed(frozenset(), self.everything, size)) is not None:
                return found
        return None

    def _completed(self, chosen: Subset, allowed: Subset, room: int) -> Subset | None:
        """A clash of the chosen suspects and up to `room` more. It must have one from outside any solvable set."""
        self.trials.work_left -= WORK_OF_A_BRANCH
        if self.trials.are_over:
            return None
        if self.clashes(chosen):
            return chosen
        if not room:
            return None
        for index in sorted(allowed - self._grown(chosen)):
            allowed -= {index}
            if (found := self._completed(chosen | {index}, allowed, room - 1)) is not None:
                return found
        return None

    def _grown(self, subset: Subset) -> Subset:
        """A set that holds these suspects and as many others as it can, with no clash among them."""
        if known := [other for other in self.full_grown if subset <= other]:
            return max(known, key=len)
        waiting = [self._nearest_first(self.everything - subset, subset)]
        while waiting and not self.trials.are_over:
            more = waiting.pop()
            if self.clashes(subset.union(more)) is False:
                subset = subset.union(more)
            elif len(more) > 1:
                waiting += [more[: len(more) // 2], more[len(more) // 2 :]]
        self.full_grown.append(subset)
        return subset
