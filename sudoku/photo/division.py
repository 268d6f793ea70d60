"""A grid divided into a killer's cages or a jigsaw's regions, as they were read. They may not make a puzzle yet."""

from string import ascii_letters
from typing import NamedTuple

from sudoku.geometry import CellList
from sudoku.grid import CELL_NAMES, PuzzleError
from sudoku.variants.formats.maps import GRID_TOTAL, NO_CAGE, NO_TOTAL, fitting_totals, read_cages, read_regions
from sudoku.variants.formats.pieces import connected_groups, is_number
from sudoku.variants.formats.text import read_cells
from sudoku.variants.groupings import SIDE_PAIRS
from sudoku.variants.rule import Rule
from sudoku.words import counted


def _pieces(cells: set[int]) -> list[CellList]:
    return [piece for piece in connected_groups(pair for pair in SIDE_PAIRS if cells >= set(pair)) if piece[0] in cells]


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

    @property
    def covers_grid(self) -> bool:
        return sum(len(group.cells) for group in self.groups) == 81

    def may_keep_total(self, group: Group) -> bool:
        """Whether its total fits it, and can make 405 with the sure totals and any values of the doubtful ones."""
        if not group.total or group.total not in fitting_totals(group.cells):
            return False
        others = [
            [other.total] if other.total and not other.is_doubtful else fitting_totals(other.cells) or range(GRID_TOTAL)
            for other in self.groups
            if other.cells != group.cells
        ]
        return not self.covers_grid or sum(map(min, others)) <= GRID_TOTAL - group.total <= sum(map(max, others))

    def as_text(self) -> str:
        """The rule as a person would type it."""
        return f"@{self.noun}s {self._map()}"

    def rules(self) -> tuple[Rule, ...]:
        """It raises a PuzzleError that says what is amiss, if they cannot be a puzzle's cages or regions."""
        for group in self.groups:
            self._check(group)
        if not self.is_of_cages:
            return (read_regions(self._map()),)
        total = sum(group.total or 0 for group in self.groups)
        if self.covers_grid and total != GRID_TOTAL:
            raise PuzzleError(f"the totals add up to {total}, and not to {GRID_TOTAL}")
        return tuple(read_cages(self._map()))

    def group_typed(self, text: str, asked: Group | None) -> Group:
        """A group's cells, and a cage's total. One cell stands for its whole cage, and none for the one asked about."""
        words = text.lower().replace(",", " ").split()
        numbers = [int(word) for word in words if is_number(word)]
        try:
            cells = {cell for word in words if not is_number(word) for cell in read_cells(word, self.noun)}
        except PuzzleError:
            raise PuzzleError("a cell is named by its row and column, from r1c1 to r9c9") from None
        if asked and not cells:
            cells = set(asked.cells)
        if self.is_of_cages and len(cells) == 1:
            cells = next((set(group.cells) for group in self.groups if cells <= set(group.cells)), cells)
        if asked and asked.total and not numbers:
            numbers = [asked.total]
        if not self.is_of_cages and numbers:
            raise PuzzleError("a region has no total")
        if not cells:
            raise PuzzleError(f"it does not say which {self.noun} is meant")
        if self.is_of_cages and len(numbers) != 1:
            raise PuzzleError("a cage needs one total")
        group = Group(tuple(sorted(cells)), numbers[0] if numbers else None)
        self._check(group)
        return group

    def _check(self, group: Group) -> None:
        """A group is named by its first cell, since a drawing has none of a map's letters."""
        subject, size = f"the {self.noun} at {CELL_NAMES[group.cells[0]]}", counted(len(group.cells), "cell")
        if len(group.cells) > 9 or (len(group.cells) < 9 and not self.is_of_cages):
            raise PuzzleError(f"{subject} has {size}, and must have {'at most ' if self.is_of_cages else ''}9")
        if not self.is_of_cages:
            return
        if len(_pieces(set(group.cells))) > 1:
            raise PuzzleError(f"the cells of {subject} are not joined")
        if group.total is None:
            raise PuzzleError(f"{subject} has no total")
        if group.total not in (fitting := fitting_totals(group.cells)):
            span = f"from {fitting[0]} to {fitting[-1]}"
            raise PuzzleError(f"{subject} has {size}, so its total is {span}, not {group.total}")

    def with_group(self, told: Group) -> "Division":
        """These cells leave their groups and make one of their own. What is left of a group keeps its total."""
        groups = [told]
        for group in self.groups:
            pieces = _pieces(set(group.cells).difference(told.cells))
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
