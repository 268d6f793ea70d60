"""The frame of a grid in a terminal: plain boxes, a jigsaw's walls, or a killer's cages with their totals.

A killer shows both its cages and its boxes, without colour. A cage's wall is a line, which is heavy where it is also
a box's. Where a box's wall runs through a cage, it is dotted. A total stands in the wall above its cage's first cell:

    ┏12━━━━━┯7━━┳
    ┃ 5   . │ . ┊
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from itertools import product
from typing import TYPE_CHECKING

from sudoku.grid import BOXES
from sudoku.variants.rule import Rule

if TYPE_CHECKING:
    from sudoku.geometry import CellList

NONE, LIGHT, HEAVY, DOTTED = range(4)
UPRIGHT_WALLS, LEVEL_WALLS = " │┃┊", " ─━┈"
# By the walls that leave it upwards, downwards, to the left and to the right.
JUNCTIONS = dict(
    zip(
        product((NONE, LIGHT, HEAVY), repeat=4),
        " ╶╺╴─╼╸╾━╷┌┍┐┬┮┑┭┯╻┎┏┒┰┲┓┱┳╵└┕┘┴┶┙┵┷│├┝┤┼┾┥┽┿╽┟┢┧╁╆┪╅╈╹┖┗┚┸┺┛┹┻╿┞┡┦╀╄┩╃╇┃┠┣┨╂╊┫╉╋",
        strict=True,
    )
)
LABEL_WIDTH = 3


class Ruling(Enum):
    """Which cells of one box have a line between them, as on a board. The walls of boxes and regions are then heavy.

    A killer or a jigsaw has no such lines, since its walls would be lost among them.
    """

    NONE = auto()
    COLUMNS = auto()  # only the rows of different boxes have a line between them
    CELLS = auto()


class Frame:
    """Each cell's text has `height` lines, and each line is as wide on the screen as `widths` says for its column.

    `cages` has the cells of each cage, and the text of its total. Cells that are in no region have no walls.
    """

    def __init__(
        self,
        regions: Sequence[CellList] = BOXES,
        cages: Sequence[tuple[CellList, str]] = (),
        widths: Sequence[int] = (3,) * 9,
        height: int = 1,
        with_labels: bool = False,
        ruling: Ruling = Ruling.NONE,
    ) -> None:
        self._is_ruled = ruling is not Ruling.NONE
        self.widths, self.height, self.with_labels = widths, height, with_labels
        self.has_cell_lines = self._is_ruled and not cages and list(regions) in (BOXES, [])
        self._region_of = _numbers(regions)
        self._cage_of = _numbers(cells for cells, _ in cages)
        self._totals = {divmod(min(cells), 9): total for cells, total in cages}
        # The upright lines of the grid that take up room, from 0 to 9. Plain boxes need none between their cells.
        self.uprights = range(0, 10, 1 if self._is_ruled or cages or list(regions) != BOXES else 3)
        # A line between rows that had no stroke would be read back as a row of blanks.
        self._levels = [row for row in self.uprights if any(self._above(row, column) for column in range(9))]
        if self._is_ruled:
            self._levels = list(range(0, 10, 1 if ruling is Ruling.CELLS else 3))

    @classmethod
    def of_rules(
        cls,
        rules: Sequence[Rule],
        widths: Sequence[int] = (3,) * 9,
        height: int = 1,
        with_labels: bool = False,
        ruling: Ruling = Ruling.NONE,
    ) -> Frame:
        """A cage that overlaps an earlier one cannot be shown, and is left out."""
        if not rules:
            return cls(BOXES, (), widths, height, with_labels, ruling)
        from sudoku.variants.groupings import regions_of  # here, so that a classic puzzle loads none of it

        cages: list[tuple[CellList, str]] = []
        for rule in rules:
            if rule.kind == "cage" and not any(set(rule.cells) & set(cells) for cells, _ in cages):
                cages.append((rule.cells, "".join(map(str, rule.numbers))))
        return cls(regions_of(rules), cages, widths, height, with_labels, ruling)

    def draw(self, texts: Sequence[str], paint: Callable[[str], str] = str) -> str:
        """81 texts in the frame. `paint` may add a style to the walls, and is not given the totals or the labels."""
        margin = " " * LABEL_WIDTH * self.with_labels
        lines = [margin + self._column_labels()] if self.with_labels else []
        for row in range(10):
            if row in self._levels:
                lines.append(margin + self._line_above(row, paint))
            for line in range(self.height if row < 9 else 0):
                label = f"r{row + 1} " if self.with_labels and line == self.height // 2 else margin
                parts = [text.split("\n")[line] for text in texts[9 * row : 9 * row + 9]]
                walls = [paint(UPRIGHT_WALLS[self._left(row, c)]) if c in self.uprights else "" for c in range(10)]
                lines.append(label + "".join(wall + part for wall, part in zip(walls, [*parts, ""], strict=True)))
        return "\n".join(lines)

    def place(self, cell: int) -> tuple[int, int]:
        """The line and the column of the screen at which a cell's text begins, counted from 0."""
        row, column = divmod(cell, 9)
        lines_above, lines_left = (
            sum(line <= row for line in self._levels),
            sum(line <= column for line in self.uprights),
        )
        left = LABEL_WIDTH * self.with_labels + lines_left + sum(self.widths[:column])
        return self.with_labels + lines_above + row * self.height, left

    def _column_labels(self) -> str:
        labels = (" " * (c in self.uprights) + f" c{c + 1}".ljust(width) for c, width in enumerate(self.widths))
        return "".join(labels).rstrip()

    def _line_above(self, row: int, paint: Callable[[str], str]) -> str:
        line = ""
        for column, width in enumerate(self.widths):
            total = self._totals.get((row, column), "")
            line += paint(self._junction(row, column)) if column in self.uprights else ""
            line += total + paint(LEVEL_WALLS[self._above(row, column)] * (width - len(total)))
        return line + paint(self._junction(row, 9))

    def _junction(self, row: int, column: int) -> str:
        """At the top left of a cell. A dotted wall leaves it open."""
        walls = (
            self._left(row - 1, column),
            self._left(row, column),
            self._above(row, column - 1),
            self._above(row, column),
        )
        return JUNCTIONS[tuple(NONE if wall == DOTTED else wall for wall in walls)]

    def _left(self, row: int, column: int) -> int:
        return self._between((row, column - 1), (row, column))

    def _above(self, row: int, column: int) -> int:
        return self._between((row - 1, column), (row, column))

    def _between(self, one: tuple[int, int], other: tuple[int, int]) -> int:
        is_edge = _is_in_grid(one) != _is_in_grid(other)
        parts_regions = is_edge or self._region_of.get(one) != self._region_of.get(other)
        if self._cage_of:
            if is_edge or self._cage_of.get(one) != self._cage_of.get(other):
                return HEAVY if parts_regions else LIGHT
            return DOTTED if parts_regions else NONE
        if parts_regions:
            return HEAVY if self._is_ruled else LIGHT
        return LIGHT if self.has_cell_lines and _is_in_grid(one) else NONE


def _numbers(groups: Iterable[CellList]) -> dict[tuple[int, int], int]:
    return {divmod(cell, 9): number for number, cells in enumerate(groups) for cell in cells}


def _is_in_grid(place: tuple[int, int]) -> bool:
    return min(place) >= 0 and max(place) < 9
