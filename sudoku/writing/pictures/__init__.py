"""Pictures. `figures` describes a grid or a step as `shapes`, which `svg`, `png` and `pages` (PDF) each draw.

`marks/` adds the rules of a variant, and `booklet` lays puzzles out on pages.
"""

from typing import BinaryIO

from sudoku.report import Report
from sudoku.result import NOT_SHOWN_PROPER
from sudoku.variants.rule import NO_BLURB, Blurb
from sudoku.writing import Style, Writer
from sudoku.writing.pictures.shapes import Figure
from sudoku.writing.publishing import remarks_on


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
            first, caption = drawings[0], report.caption(0)
            figure = grid_figure(first.givens, first.shown, first.marked, caption, first.rules, first.pencilled)
            blurb = report.batch.blurbs.get(0, NO_BLURB)
            self.remarks |= {remark: remark for remark in remarks_on(blurb, first.givens, first.rules)}
            blurb = self.style.publishing.blurb_for_page(blurb, first.givens, first.rules)
            has_words_in_caption = report.result(0).status in NOT_SHOWN_PROPER
            write_figure(self.file, self.suffix, figure, blurb._replace(words="") if has_words_in_caption else blurb)


def write_figure(file: BinaryIO, suffix: str, figure: Figure, blurb: Blurb = NO_BLURB) -> None:
    if blurb.has_text:
        from sudoku.writing.pictures.blurbs import with_blurb

        figure = with_blurb(figure, blurb, has_any_font=suffix == ".svg")
    if suffix == ".png":
        from sudoku.writing.pictures.png import write_png

        write_png(file, figure)
    else:
        from sudoku.writing.pictures.svg import as_svg

        file.write(as_svg(figure).encode())
