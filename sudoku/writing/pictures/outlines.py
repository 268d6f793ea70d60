"""The outline of a group of cells, measured in cells from the grid's top left corner."""

from collections.abc import Iterable

from sudoku.writing.pictures.shapes import Point

SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))  # the step across each side of a cell: right, and down


def outline(cells: Iterable[int], inset: float = 0) -> list[tuple[Point, Point]]:
    """Its straight pieces, each from corner to corner, at this distance inside the group's border."""
    group = {(cell % 9, cell // 9) for cell in cells}
    pieces = []
    for out_x, out_y in SIDES:
        along_x, along_y = -out_y, out_x
        at_border = {(x, y) for x, y in group if (x + out_x, y + out_y) not in group}
        for x, y in sorted(at_border):
            if (x - along_x, y - along_y) in at_border:
                continue  # its piece starts at an earlier cell
            length = 1
            while (x + length * along_x, y + length * along_y) in at_border:
                length += 1
            # A piece stops short at an outer corner. Where the group goes on, it runs past to an inner corner.
            goes_on_before = (x - along_x, y - along_y) in group
            goes_on_after = (x + length * along_x, y + length * along_y) in group
            start = -0.5 + (-inset if goes_on_before else inset)
            end = length - 0.5 + (inset if goes_on_after else -inset)
            side_x, side_y = x + 0.5 + (0.5 - inset) * out_x, y + 0.5 + (0.5 - inset) * out_y
            first = side_x + start * along_x, side_y + start * along_y
            last = side_x + end * along_x, side_y + end * along_y
            pieces.append((first, last))
    return pieces
