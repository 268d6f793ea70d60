"""How large the cells are in a window, and where each one lies."""

from typing import NamedTuple

LABEL_WIDTH = 2  # columns, for a row's name
NARROWEST_PANEL = 23  # columns
KEYS_HEIGHT = 1  # the line below the board


class Layout(NamedTuple):
    """Every cell has a line on its left. The columns' names are set into the top of the frame."""

    width: int  # of a cell
    height: int
    has_line_over_each_row: bool  # if not, only a box has, and the rows in it are parted by underlining

    def has_line_over(self, row: int) -> bool:
        return self.has_line_over_each_row or row % 3 == 0

    def left_of(self, column: int) -> int:
        return LABEL_WIDTH + 1 + column * (self.width + 1)

    def top_of(self, row: int) -> int:
        lines_above = row + 1 if self.has_line_over_each_row else row // 3 + 1
        return lines_above + row * self.height

    def fits(self, columns: int, rows: int) -> bool:
        return self.left_of(9) + NARROWEST_PANEL <= columns and self.top_of(9) + KEYS_HEIGHT <= rows

    def cell_at(self, x: int, y: int) -> int | None:
        for cell in range(81):
            row, column = divmod(cell, 9)
            if 0 <= x - self.left_of(column) < self.width and 0 <= y - self.top_of(row) < self.height:
                return cell
        return None


# From the largest down. With two lines or three, each candidate has a place of its own.
LAYOUTS = [
    Layout(7, 3, True),
    Layout(7, 3, False),
    Layout(5, 2, True),
    Layout(5, 2, False),
    Layout(5, 1, True),
    Layout(5, 1, False),
    Layout(3, 1, False),
]


def layout_for(columns: int, rows: int) -> Layout:
    """The largest that leaves room for the panel and the keys, or else the smallest."""
    return next((layout for layout in LAYOUTS if layout.fits(columns, rows)), LAYOUTS[-1])
