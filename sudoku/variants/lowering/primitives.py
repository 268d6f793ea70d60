"""A puzzle as the search takes it. It knows these primitives, and no kind of rule."""

from typing import Any, NamedTuple, TypeAlias

from sudoku.geometry import CellList
from sudoku.grid import PuzzleError
from sudoku.masks import ALL_DIGITS

# The search has room for so many.
MOST_SEARCH_UNITS = 64
MOST_RULES = 4096  # groups, sums, pairs of twins or automata, of each
MOST_EDGES = 1 << 21  # of all automata
MOST_STATES = 1 << 16  # of one automaton. Their numbers count its edges too.
MOST_PAIRS = 200_000  # far more than any puzzle has, and few enough to bound the memory
ALL_EDGES = "table entries for all its lines and clues"  # as a message names them

EDGE_SIZE = 8  # bytes, as `paths` packs an edge and the kernel's `Edge` reads it

Relation: TypeAlias = tuple[int, ...]  # for each digit of one cell, the mask of those that another may have


class TooManyRules(PuzzleError):
    """It is raised with the limit that a puzzle is over, and the name of what that counts."""

    def __str__(self) -> str:
        most, things = self.args
        return f"the puzzle has too many rules to search: the limit is {most:,} {things}"


class Pair(NamedTuple):
    """Two cells whose digits are in a relation."""

    first: int
    second: int
    relation: Relation


class Group(NamedTuple):
    """Up to nine cells whose digits differ, and together are one of these masks."""

    cells: CellList
    combinations: tuple[int, ...]


class Part(NamedTuple):
    """Some cells of a sum that are all each other's peers, and have one weight, which is not 0."""

    weight: int
    cells: CellList


class Sum(NamedTuple):
    """Cells whose digits, each times its weight, have a total. No cell is in two parts."""

    parts: tuple[Part, ...]
    total: int


class Twins(NamedTuple):
    """Two lists of one length, up to 81, that hold each digit equally often."""

    left: CellList
    right: CellList


class Paths(NamedTuple):
    """A graph whose paths from the first state to the last spell the lists of digits that are allowed.

    The edges are in order of place, and those that leave one state lie together. A state's number is the index of the
    first of those. None leave the last state, whose number is the count of edges.
    """

    edges: bytes


class Automaton(NamedTuple):
    """Cells whose digits spell one of the paths."""

    cells: CellList
    paths: Paths


class Primitives(NamedTuple):
    masks: list[int]  # the digits that each cell starts with
    peers: list[int]  # for each cell, a bit for each cell that must differ from it
    units: list[CellList]  # nine peers, which so hold every digit
    pairs: list[Pair]
    groups: list[Group]
    sums: list[Sum]
    twins: list[Twins]
    automata: list[Automaton]

    @property
    def narrowers(self) -> tuple[list[Any], ...]:
        """The lists of the primitives that do more than keep cells different."""
        return self.pairs, self.groups, self.sums, self.twins, self.automata

    @property
    def cells(self) -> CellList:
        """Those that the narrowers are about, each once."""
        lists: list[CellList] = [(pair.first, pair.second) for pair in self.pairs]
        lists += [group.cells for group in self.groups]
        lists += [part.cells for rule in self.sums for part in rule.parts]
        lists += [twins.left + twins.right for twins in self.twins]
        lists += [automaton.cells for automaton in self.automata]
        return tuple(dict.fromkeys([cell for cells in lists for cell in cells]))

    def each_alone(self) -> list["Primitives"]:
        """For each narrower, primitives that have only that one."""
        alone = []
        for index, narrowers in enumerate(self.narrowers):
            for narrower in narrowers:
                alone.append(no_primitives())
                alone[-1].narrowers[index].append(narrower)
        return alone


def no_primitives() -> Primitives:
    """For holding narrowers alone. It has one mask, which `Model.add_equation` clears if an equation cannot hold."""
    return Primitives([ALL_DIGITS], [], [], [], [], [], [], [])
