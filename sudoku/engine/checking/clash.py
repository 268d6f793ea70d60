"""A smallest *clash* in a variant with no solution: some of its demands that cannot all hold.

The search first shrinks a clash until it needs every member. Then it looks for a smaller one elsewhere, for as long as
its work lasts. A set counts as a clash only once a search has shown that it has no solution.
"""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from sudoku.engine.checking.demands import Demand, demands_of, puzzle_of, rules_beside_demands
from sudoku.engine.checking.trials import Trials
from sudoku.grid import COLUMNS, ROWS, UNITS, UNITS_OF
from sudoku.puzzle import Puzzle
from sudoku.variants.groupings import regions_of
from sudoku.variants.rule import Rule

Choice: TypeAlias = frozenset[int]  # some demands, by their places in the puzzle's list

WORK_TO_SHRINK, WORK_TO_BETTER, WORK_TO_CONFIRM = 70_000_000, 30_000_000, 60_000_000
WORK_OF_A_BRANCH = 1000  # in the search for a smaller clash, with no trial
PATIENCE_TO_CONFIRM = 6
LARGEST_UNCONFIRMED = 12  # a longer list that may have bystanders in it is no help
SHAPE_OF_THE_GRID = ("regions", "no-boxes")  # these rules replace the boxes, so they are never left out


class Clash(NamedTuple):
    demands: list[Demand]
    rules: list[Rule]  # of the whole grid, that it needs
    needs_all: bool  # whether it was shown that the rest can hold without any one of the demands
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
    demands = [search.demands[index] for index in sorted(clash)]
    rules = _rules_needed(demands, search.rules)
    return Clash(
        demands, [rule for rule in rules if rule.kind not in SHAPE_OF_THE_GRID], needs_all, puzzle_of(demands, rules)
    )


def _rules_needed(demands: list[Demand], rules: list[Rule]) -> list[Rule]:
    trials, needed = Trials(WORK_TO_BETTER), rules
    for rule in rules:
        fewer = [other for other in needed if other != rule]
        rest = puzzle_of(demands, fewer)
        if rule.kind not in SHAPE_OF_THE_GRID and trials.count(rest.starting_masks, rest.rules, 1) == 0:
            needed = fewer
    return needed


class ClashSearch:
    def __init__(self, puzzle: Puzzle) -> None:
        self.demands, self.rules = demands_of(puzzle), rules_beside_demands(puzzle)
        self.everything: Choice = frozenset(range(len(self.demands)))
        self.trials = Trials(WORK_TO_SHRINK)
        self.solvable: list[Choice] = []
        self.unsolvable: list[Choice] = [self.everything]
        self.full_grown: list[Choice] = []  # solvable sets to which nothing more could be added

    def clashes(self, choice: Choice, patience: int = 1) -> bool | None:
        """None if that was not settled."""
        if any(choice <= other for other in self.solvable):
            return False
        if any(choice >= other for other in self.unsolvable):
            return True
        puzzle = puzzle_of([self.demands[index] for index in sorted(choice)], self.rules)
        found = self.trials.count(puzzle.starting_masks, puzzle.rules, 1, patience)
        if found is None:
            return None
        (self.solvable if found else self.unsolvable).append(choice)
        return not found

    def touching(self, cells: Iterable[int]) -> Choice:
        area = set(cells)
        return frozenset(index for index, demand in enumerate(self.demands) if not area.isdisjoint(demand.cells))

    def first_clash(self) -> Choice:
        """Small clashes are mostly local, so it looks in each unit, then each band and stack, then everywhere."""
        units = [*regions_of(self.rules), *ROWS, *COLUMNS]
        thirds = [sum(lines[first : first + 3], ()) for lines in (ROWS, COLUMNS) for first in (0, 3, 6)]
        for areas in (units, thirds):
            if found := [self.shrunk(choice) for choice in map(self.touching, areas) if self.clashes(choice)]:
                return min(found, key=len)
        return self.shrunk(self.everything)

    def shrunk(self, clash: Choice, near: Choice = frozenset()) -> Choice:
        """The shortest run of suspects that completes a clash ends in one that it needs. Those after it are cleared."""
        needed: Choice = frozenset()
        suspects = self._nearest_first(clash, near)
        while suspects and not self.trials.are_over:
            too_few, enough = -1, len(suspects)
            while enough - too_few > 1:
                middle = (too_few + enough) // 2
                if self.clashes(needed.union(suspects[:middle])):
                    enough = middle
                else:
                    too_few = middle
            if not enough:
                return needed
            needed |= {suspects[enough - 1]}
            suspects = self._nearest_first(suspects[: enough - 1], needed)
        return needed.union(suspects)

    def _nearest_first(self, choice: Iterable[int], others: Choice) -> list[int]:
        """By how many of the others' cells share a row, a column or a box with each cell of theirs."""
        crowd = {cell for index in others for cell in self.demands[index].cells}
        in_unit = [len(crowd.intersection(unit)) for unit in UNITS]

        def nearness(index: int) -> float:
            cells = self.demands[index].cells
            return sum(in_unit[unit] for cell in cells for unit in UNITS_OF[cell]) / len(cells)

        return sorted(sorted(choice), key=nearness, reverse=True)

    def confirmed(self, clash: Choice) -> tuple[Choice, bool]:
        """The clash without what longer trials can clear, and whether it was shown to need all the rest."""
        for index in sorted(clash):
            if not self.trials.are_over and self.clashes(clash - {index}, PATIENCE_TO_CONFIRM):
                clash -= {index}
        return clash, all(any(clash - {index} <= other for other in self.solvable) for index in clash)

    def best_around(self, clash: Choice) -> Choice:
        """The smallest of this clash and those that come of starting again near each of its members."""
        best = clash
        for index in sorted(clash):
            if not self.trials.are_over:
                best = min(best, self.shrunk(self.everything, near=frozenset([index])), key=len)
        return best

    def smaller_than(self, clash: Choice) -> Choice | None:
        """The smallest of all, if the work lasts to find it and it is smaller."""
        for size in range(len(clash)):
            if (found := self._completed(frozenset(), self.everything, size)) is not None:
                return found
        return None

    def _completed(self, chosen: Choice, allowed: Choice, room: int) -> Choice | None:
        """A clash of the chosen demands and up to `room` more. It must have one from outside any solvable set."""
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

    def _grown(self, choice: Choice) -> Choice:
        """A set that holds these demands and as many others as it can, with no clash among them."""
        if known := [other for other in self.full_grown if choice <= other]:
            return max(known, key=len)
        waiting = [self._nearest_first(self.everything - choice, choice)]
        while waiting and not self.trials.are_over:
            more = waiting.pop()
            if self.clashes(choice.union(more)) is False:
                choice = choice.union(more)
            elif len(more) > 1:
                waiting += [more[: len(more) // 2], more[len(more) // 2 :]]
        self.full_grown.append(choice)
        return choice
