"""How large the cells are in a window, and where each one lies."""

from typing import NamedTuple

from sudoku.play.signs import Signs, Spot, signs_of
from sudoku.variants.rule import Rule

LABEL_WIDTH = 2  # columns, for a row's name
NARROWEST_PANEL = 23  # columns, of which any margins take their share
KEYS_HEIGHT = 1  # the line below the board
BEFORE, AFTER = -1, 19  # the spots outside the grid


class Margins(NamedTuple):
    """The room around the frame, for clues outside the grid, and for the columns' names over a killer."""

    top: int = 0
    left: int = 0
    right: int = 0
    bottom: int = 0


class Layout(NamedTuple):
    """Every cell has a line on its left."""

    width: int  # of a cell
    height: int
    has_line_over_each_row: bool  # if not, only a box has, and the rows in it are parted by underlining
    margins: Margins = Margins()

    def has_line_over(self, row: int) -> bool:
        return self.has_line_over_each_row or row % 3 == 0

    def left_of(self, column: int) -> int:
        return LABEL_WIDTH + self.margins.left + 1 + column * (self.width + 1)

    def top_of(self, row: int) -> int:
        lines_above = row + 1 if self.has_line_over_each_row else row // 3 + 1
        return self.margins.top + lines_above + row * self.height

    def middle_of(self, row: int) -> int:
        return self.top_of(row) + (self.height - 1) // 2

    @property
    def size(self) -> tuple[int, int]:
        """Of the whole board, in columns and lines."""
        return self.left_of(9) + self.margins.right, self.top_of(9) + self.margins.bottom

    def fits(self, columns: int, rows: int) -> bool:
        return self.left_of(9) - self.margins.left + NARROWEST_PANEL <= columns and self.size[1] + KEYS_HEIGHT <= rows

    def cell_at(self, x: int, y: int) -> int | None:
        for cell in range(81):
            row, column = divmod(cell, 9)
            if 0 <= x - self.left_of(column) < self.width and 0 <= y - self.top_of(row) < self.height:
                return cell
        return None

    def start_of(self, spot: Spot, length: int) -> tuple[int, int] | None:
        """The column and line at which a sign of this length begins, or None if its spot is on no line of the frame."""
        (row, is_in_row), (column, is_in_column) = divmod(spot[0], 2), divmod(spot[1], 2)
        if not is_in_row and not self.has_line_over(row):
            return None
        if spot[0] in (BEFORE, AFTER):
            y = self.margins.top - 1 if spot[0] == BEFORE else self.top_of(9)
        else:
            y = self.middle_of(row) if is_in_row else self.top_of(row) - 1
        if spot[1] in (BEFORE, AFTER):
            return self.left_of(0) - 1 - length if spot[1] == BEFORE else self.left_of(9), y
        return self.left_of(column) + (self.width // 2 if is_in_column else -1) - length // 2, y


# From the largest down. With two lines or three, each candidate has a place of its own.
LAYOUTS = [
    Layout(7, 3, True),
    Layout(7, 3, False),
    Layout(7, 2, True),
    Layout(5, 2, True),
    Layout(5, 2, False),
    Layout(7, 1, True),
    Layout(5, 1, True),
    Layout(5, 1, False),
    Layout(3, 1, True),
    Layout(3, 1, False),
]


def layout_for(columns: int, rows: int, rules: tuple[Rule, ...] = ()) -> Layout:
    """The largest that shows the rules and leaves room for the panel and the keys, or else the smallest."""
    signs = signs_of(rules)
    layouts = [
        layout._replace(margins=_margins(signs))
        for layout in LAYOUTS
        if layout.has_line_over_each_row or not signs.needs_every_line
    ]
    return next((layout for layout in layouts if layout.fits(columns, rows)), layouts[-1])


def _margins(signs: Signs) -> Margins:
    rows = {row for row, _ in signs.outside}
    left, right = (
        max([len(sign.text) for (_, column), sign in signs.outside.items() if column == side], default=0)
        for side in (BEFORE, AFTER)
    )
    return Margins((BEFORE in rows) + bool(signs.caged), left and left + 1, right, int(AFTER in rows))
