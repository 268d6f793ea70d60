"""A puzzle's geometry: all that the techniques know of its rules. The classic geometry is one instance.

A *unit* is nine cells that hold every digit. Two cells are *peers*, and *see* each other, if they may not hold the
same digit. A *clue* is some cells that a variant's rules tie together in any other way, such as a cage or a line.
`variants/as_geometry.py` makes the geometry of a variant.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from sudoku.grid import BOXES, COLUMNS, ROWS, UNIT_NAMES, Cells
from sudoku.masks import ALL_DIGITS, BIT
from sudoku.terms import FIRST_BOX

if TYPE_CHECKING:
    from array import array

    from sudoku.variants.lowering.areas import Leftovers
    from sudoku.variants.lowering.model import Equation
    from sudoku.variants.lowering.primitives import Primitives
    from sudoku.variants.rule import Rule

CellList: TypeAlias = tuple[int, ...]
# What a cell's digit rules out at once by a variant's rules: for some other cells, a mask for each of its nine digits.
Bars: TypeAlias = dict[int, tuple[int, ...]]


def cell_set(cells: Iterable[int]) -> int:
    """An int with a bit for each of the cells."""
    members = 0
    for cell in cells:
        members |= 1 << cell
    return members


@lru_cache(4096)
def cells_in(cell_set: int) -> CellList:
    cells = []
    while cell_set:
        lowest = cell_set & -cell_set
        cells.append(lowest.bit_length() - 1)
        cell_set ^= lowest
    return tuple(cells)


class Apart(NamedTuple):
    """Some cells that are all each other's peers."""

    members: int  # a bit for each
    name: str  # of the unit or rule that makes them so


class Clue(NamedTuple):
    sort: int  # see `terms`
    cells: CellList  # each once
    primitives: Primitives  # what it says of them
    rule: Rule | None = None  # that it is, or is a part of. A split cage has the whole cage.
    name: str = ""  # of that rule
    leftovers: Leftovers | None = None  # of the area that it follows from, for a sum too. None if it is drawn.
    total: int | None = None  # of its cells, if that is what it says
    equation: Equation | None = None  # if all that it says is one equation
    number: int = 0  # its index in the geometry's clues

    @property
    def origin_cost(self) -> int:
        """Roughly how much it takes to tell where it comes from, in the ranking of steps."""
        return len(self.leftovers.units) + 1 if self.leftovers else 0

    @property
    def is_one_total(self) -> bool:
        """Whether it is just one group, or one sum in which every cell counts once."""
        own = self.primitives
        is_one = len(own.groups) + len(own.sums) == 1 and not (own.pairs or own.twins or own.automata)
        return is_one and all(abs(part.weight) == 1 for rule in own.sums for part in rule.parts)


class Additions(NamedTuple):
    """What a variant's rules add to the rows, columns and regions."""

    rules: tuple[Rule, ...]
    units: list[Apart]
    apart: list[Apart]  # every group of cells that a rule keeps different, however few
    bars: list[Bars]  # of each cell
    allowed: list[int]  # in each cell, by rules about single cells, such as that a digit is odd
    find_clues: Callable[[Geometry], list[Clue]]


NO_ADDITIONS = Additions((), [], [], [{}] * 81, [ALL_DIGITS] * 81, lambda _geometry: [])


class Geometry:
    """It does not change once it is made, so puzzles and threads share it."""

    def __init__(
        self, regions: Sequence[CellList], region_names: Sequence[str], additions: Additions = NO_ADDITIONS
    ) -> None:
        self.rules, self.bars, self.allowed = additions.rules, additions.bars, additions.allowed
        self.regions = list(regions)
        self.units = [*ROWS, *COLUMNS, *regions, *(cells_in(unit.members) for unit in additions.units)]
        self.unit_names = [*UNIT_NAMES[:FIRST_BOX], *region_names, *(unit.name for unit in additions.units)]
        # The units come first here, so that they have the same numbers.
        self.apart = [*map(Apart, map(cell_set, self.units), self.unit_names), *additions.apart]
        self._find_clues = additions.find_clues

    @cached_property
    def clues(self) -> list[Clue]:
        """They are found when they are first asked for, since candidates alone do not need them."""
        return [clue._replace(number=number) for number, clue in enumerate(self._find_clues(self))]

    @cached_property
    def peers(self) -> list[int]:
        """For each cell, a bit for each of its peers."""
        peers = [0] * 81
        for members, _ in self.apart:
            for cell in cells_in(members):
                peers[cell] |= members ^ 1 << cell
        return peers

    @cached_property
    def peer_lists(self) -> list[CellList]:
        return list(map(cells_in, self.peers))

    @property
    def has_square_boxes(self) -> bool:
        return self.regions == BOXES

    @cached_property
    def has_separate_cages(self) -> bool:
        """Whether no cell is in two cages or other totals, so that it is plain which of them lie in an area."""
        cells = [cell for clue in self.clues if clue.total and not clue.leftovers for cell in clue.cells]
        return len(cells) == len(set(cells))

    def sees(self, one: int, other: int) -> bool:
        return bool(self.peers[one] >> other & 1)

    def shared_unit(self, *cells: int) -> int | None:
        """A row or column that holds them all, or else their box, or else any other unit."""
        wanted = cell_set(cells)
        return next((unit for unit in range(len(self.units)) if not wanted & ~self.apart[unit].members), None)

    def why_apart(self, *cells: int) -> str:
        """The name of the first unit or rule by which all of these cells differ. There must be one."""
        wanted = cell_set(cells)
        return next(name for members, name in self.apart if not wanted & ~members)

    def enter(self, masks: list[int] | array[int], cell: int, digit: int) -> None:
        """Take from the other cells' masks what a digit in this cell rules out at once."""
        others = ~BIT[digit]
        for peer in self.peer_lists[cell]:
            masks[peer] &= others
        for other, barred in self.bars[cell].items():
            masks[other] &= ~barred[digit - 1]

    def candidates(self, cells: Cells) -> list[int]:
        """For each blank, the digits that no filled cell rules out at once. For each filled cell, its digit."""
        masks = self.allowed.copy()
        for cell, digit in enumerate(cells):
            if digit:
                self.enter(masks, cell, digit)
        return [BIT[digit] or mask for digit, mask in zip(cells, masks, strict=True)]


CLASSIC = Geometry(BOXES, UNIT_NAMES[FIRST_BOX:])
