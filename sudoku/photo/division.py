"""A grid divided into a killer's cages or a jigsaw's regions, as they were read. They may not make a puzzle yet."""

from string import ascii_letters
from typing import NamedTuple

from sudoku.geometry import CellList
from sudoku.grid import PuzzleError
from sudoku.variants.formats.maps import NO_CAGE, NO_TOTAL, read_cages, read_regions
from sudoku.variants.formats.pieces import connected_groups, is_number
from sudoku.variants.formats.text import read_cells
from sudoku.variants.groupings import SIDE_PAIRS
from sudoku.variants.rule import Rule


class Group(NamedTuple):
    cells: CellList
    total: int | None = None
    is_doubtful: bool = False  # whether its total or one of its walls was hard to read


class Division(NamedTuple):
    groups: tuple[Group, ...]  # in reading order
    is_of_cages: bool = True

    @property
    def noun(self) -> str:
        return "cage" if self.is_of_cages else "region"

    @property
    def doubts(self) -> tuple[int, ...]:
        """The first cell of each doubtful group."""
        return tuple(group.cells[0] for group in self.groups if group.is_doubtful)

    def as_text(self) -> str:
        """The rule as a person would type it."""
        return f"@{self.noun}s {self._map()}"

    def rules(self) -> tuple[Rule, ...]:
        """It raises a PuzzleError that says what is amiss, if they cannot be a puzzle's cages or regions."""
        return tuple(read_cages(self._map())) if self.is_of_cages else (read_regions(self._map()),)

    def group_typed(self, text: str, read: Group | None) -> Group:
        """A group's cells, and a cage's total. Whichever is left out is that of the group that was read."""
        words = text.lower().replace(",", " ").split()
        numbers = [int(word) for word in words if is_number(word)]
        cells = {cell for word in words if not is_number(word) for cell in read_cells(word, self.noun)}
        if read and not cells:
            cells = set(read.cells)
        if read and read.total and not numbers:
            numbers = [read.total]
        if not cells or len(numbers) != self.is_of_cages:
            raise PuzzleError("A cage needs its cells and one total" if self.is_of_cages else "A region is only cells")
        return Group(tuple(sorted(cells)), numbers[0] if numbers else None)

    def with_group(self, told: Group) -> "Division":
        """These cells leave their groups and make one of their own. What is left of a group keeps its total."""
        groups = [told]
        for group in self.groups:
            rest = set(group.cells).difference(told.cells)
            pieces = [p for p in connected_groups(pair for pair in SIDE_PAIRS if rest >= set(pair)) if p[0] in rest]
            groups += [group._replace(cells=p, total=group.total if group.cells[0] in p else None) for p in pieces]
        return self._replace(groups=tuple(sorted(groups, key=lambda group: group.cells)))

    def _map(self) -> str:
        has_letters = len(self.groups) <= len(ascii_letters)
        labels = [ascii_letters[number] if has_letters else f"g{number}" for number in range(len(self.groups))]
        label_of = {cell: label for label, group in zip(labels, self.groups, strict=True) for cell in group.cells}
        between = "" if has_letters else ","
        rows = [between.join(label_of.get(9 * row + column, NO_CAGE) for column in range(9)) for row in range(9)]
        totals = [f"{label}={group.total or NO_TOTAL}" for label, group in zip(labels, self.groups, strict=True)]
        return " ".join(rows + totals if self.is_of_cages else rows)
