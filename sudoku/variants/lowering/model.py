"""The statements that a rule can make about a grid, and the primitives that they become."""

import operator
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from sudoku import geometry
from sudoku.geometry import CellList, cells_in
from sudoku.grid import COLUMNS, ROWS
from sudoku.masks import ALL_DIGITS
from sudoku.variants.groupings import regions_of
from sudoku.variants.lowering.primitives import (
    ALL_EDGES,
    EDGE_SIZE,
    MOST_EDGES,
    MOST_PAIRS,
    Automaton,
    Group,
    Pair,
    Part,
    Paths,
    Primitives,
    Relation,
    Sum,
    TooManyRules,
    Twins,
)
from sudoku.variants.lowering.tables import TABLES_KEPT, combinations, have_total, relation
from sudoku.variants.rule import Rule


class Equation(NamedTuple):
    """Each cell's digit times its weight, added up, is the total."""

    weights: dict[int, int]
    total: int


def _weigh(a: int, b: int, first_weight: int, second_weight: int, total: int) -> bool:
    return first_weight * a + second_weight * b == total


cell_set = lru_cache(TABLES_KEPT)(geometry.cell_set)
LINE_PEERS = [(cell_set(ROWS[cell // 9]) | cell_set(COLUMNS[cell % 9])) ^ 1 << cell for cell in range(81)]


class Model:
    """What is known of a grid. It starts with the rows, the columns, and the boxes or regions."""

    def __init__(self, masks: Sequence[int], rules: Sequence[Rule]) -> None:
        if len(masks) != 81 or min(masks) < 0 or max(masks) > ALL_DIGITS:
            raise ValueError("a search starts from 81 masks of nine bits")
        self.rules = rules
        self.regions = regions_of(rules)
        self.masks = list(masks)
        self.peers = LINE_PEERS.copy()
        self.units: list[CellList] = [*ROWS, *COLUMNS]
        self.pairs: list[Pair] = []
        self.groups: list[Group] = []
        self.twins: list[Twins] = []
        self.automata: list[Automaton] = []
        self.edge_count = 0  # of all the automata
        self.equations: list[Equation] = []
        self.cages: list[tuple[CellList, int]] = []  # with their totals, for deriving sums
        for region in self.regions:
            self.differ(region)

    def restrict(self, cells: Iterable[int], mask: int) -> None:
        """Each cell has one of the mask's digits."""
        for cell in cells:
            self.masks[cell] &= mask

    def rule_out_everything(self) -> None:
        self.masks[0] = 0

    def differ(self, cells: CellList) -> None:
        """No digit repeats among the cells."""
        members = cell_set(cells)
        if members.bit_count() < len(cells) or len(cells) > 9:
            self.rule_out_everything()
            return
        for cell in cells:
            self.peers[cell] |= members ^ 1 << cell
        if len(cells) == 9 and cells not in self.units:
            self.units.append(cells)

    def relate(self, pairs: Iterable[tuple[int, int]], allowed: Relation) -> None:
        """The digits of each pair of cells are in a relation."""
        self.pairs += [Pair(first, second, allowed) for first, second in pairs]
        if len(self.pairs) > MOST_PAIRS:
            raise TooManyRules(MOST_PAIRS, "pairs of related cells")

    def one_of(self, cells: CellList, allowed: tuple[int, ...]) -> None:
        """The digits differ, and together are one of these combinations."""
        self.differ(cells)
        if allowed and cell_set(cells).bit_count() == len(cells):
            self.groups.append(Group(cells, allowed))
        else:
            self.rule_out_everything()

    def cage(self, cells: CellList, total: int) -> None:
        """The digits differ, and have this total."""
        self.one_of(cells, combinations(len(cells), have_total, total))
        self.cages.append((cells, total))

    def weigh(self, cells: Iterable[int], weights: Iterable[int], total: int) -> None:
        """Each digit times its weight, added up, is the total."""
        merged: dict[int, int] = {}
        for cell, weight in zip(cells, weights, strict=True):
            merged[cell] = merged.get(cell, 0) + weight
        self.equations.append(Equation({cell: weight for cell, weight in merged.items() if weight}, total))

    def balance(self, left: CellList, right: CellList, difference: int = 0) -> None:
        """The total on the left is that on the right, plus the difference."""
        self.weigh(left + right, [1] * len(left) + [-1] * len(right), difference)

    def match(self, left: CellList, right: CellList) -> None:
        """Two lists of one length hold each digit equally often."""
        if len(left) == 1:
            self.relate([(left[0], right[0])], relation(operator.eq))
        else:
            self.twins.append(Twins(left, right))

    def spell(self, cells: CellList, paths: Paths) -> None:
        """The digits, in order, spell one of the paths."""
        self.automata.append(Automaton(cells, paths))
        self.edge_count += len(paths.edges) // EDGE_SIZE
        if self.edge_count > MOST_EDGES:
            raise TooManyRules(MOST_EDGES, ALL_EDGES)

    def plain_sums(self) -> list[tuple[CellList, int]]:
        """The cells and the total of each equation whose weights are all 1."""
        return [(tuple(weights), total) for weights, total in self.equations if set(weights.values()) == {1}]

    def parts_of(self, weights: dict[int, int]) -> tuple[Part, ...]:
        """Split cells into few parts, each of peers with one weight. Larger parts give a sum tighter bounds."""
        by_weight: dict[int, int] = {}
        for cell, weight in weights.items():
            by_weight[weight] = by_weight.get(weight, 0) | 1 << cell
        return tuple(
            Part(weight, cells) for weight, members in by_weight.items() for cells in self.sets_of_peers(members)
        )

    def sets_of_peers(self, members: int) -> list[CellList]:
        """Greedily: each set grows by the cell that leaves the most others free to join it."""
        found = []
        while members:
            part, joinable = [], members
            while joinable:
                cells = cells_in(joinable)
                cell, most, everyone = cells[0], -1, len(cells) - 1
                for other in cells:
                    if (count := (self.peers[other] & joinable).bit_count()) > most:
                        cell, most = other, count
                        if most == everyone:
                            break
                part.append(cell)
                joinable &= self.peers[cell]
                members ^= 1 << cell
            found.append(tuple(part))
        return found

    def primitives(self) -> Primitives:
        """All that has been stated, with each equation as the quickest primitive that can hold it."""
        puzzle = Primitives(
            self.masks.copy(),
            self.peers,
            self.units,
            self.pairs.copy(),
            self.groups.copy(),
            [],
            self.twins,
            self.automata,
        )
        for equation in self.equations:
            self.add_equation(puzzle, equation)
        return puzzle

    def add_equation(self, puzzle: Primitives, equation: Equation) -> None:
        weights, total = equation
        parts = self.parts_of(weights)
        if not parts:
            if total != 0:
                puzzle.masks[0] = 0
        elif len(parts) == 1 and total % parts[0].weight == 0:
            weight, cells = parts[0]
            if allowed := combinations(len(cells), have_total, total // weight):
                puzzle.groups.append(Group(cells, allowed))
            else:
                puzzle.masks[0] = 0
        elif len(weights) == 2:
            first, second = weights
            puzzle.pairs.append(Pair(first, second, relation(_weigh, *weights.values(), total)))
        else:
            puzzle.sums.append(Sum(parts, total))
