"""Boxed grids with a caption."""

from sudoku.report import Report
from sudoku.writing import Told, Writer
from sudoku.writing.boxed import draw


class FormatWriter(Writer):
    def tell(self, told: Told) -> None:
        self.write_lines(told.lines_with_grid(self.style))

    def write(self, report: Report) -> None:
        for index in range(len(report)):
            parts = []
            for givens, shown, marked, title in report.drawings(index):
                parts += [title, draw(givens, shown, marked, self.style.colour)]
            text = "\n".join(part for part in (*parts, report.caption(index)) if part)
            if text:
                self.file.write((text + ("\n" if self.style.single else "\n\n")).encode())
