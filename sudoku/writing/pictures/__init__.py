"""Pictures. `figures` describes a grid or a step as `shapes`, which `svg`, `png` and `pages` (PDF) each draw.

`marks/` adds the rules of a variant, and `booklet` lays puzzles out on pages.
"""

from typing import BinaryIO

from sudoku.report import Report
from sudoku.writing import Style, Writer
from sudoku.writing.pictures.shapes import Figure


class PictureWriter(Writer):
    """The first grid that the `grid` format would draw."""

    def __init__(self, file: BinaryIO, style: Style, suffix: str) -> None:
        super().__init__(file, style)
        self.suffix = suffix

    def shows_reasons(self, report: Report) -> bool:
        return False

    def write(self, report: Report) -> None:
        from sudoku.writing.pictures.figures import grid_figure

        if report and (drawings := report.drawings(0)):
            first = drawings[0]
            figure = grid_figure(
                first.givens, first.shown, first.marked, report.caption(0), first.rules, first.pencilled
            )
            write_figure(self.file, self.suffix, figure)


def write_figure(file: BinaryIO, suffix: str, figure: Figure) -> None:
    if suffix == ".png":
        from sudoku.writing.pictures.png import write_png

        write_png(file, figure)
    else:
        from sudoku.writing.pictures.svg import as_svg

        file.write(as_svg(figure).encode())
