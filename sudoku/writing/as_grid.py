"""Boxed grids with a caption."""

from sudoku.report import Drawing, Report
from sudoku.words import terminal_width, wrapped
from sudoku.writing import Told, Writer
from sudoku.writing.boxed import draw


class FormatWriter(Writer):
    def tell(self, told: Told) -> None:
        self.write_lines(told.lines_with_grid(self.style))

    def write(self, report: Report) -> None:
        for index in range(len(report)):
            parts = []
            for drawing in report.drawings(index):
                parts += [drawing.title, self._drawn(drawing)]
            text = "\n".join(part for part in (*parts, self._fitted(report.caption(index))) if part)
            if text:
                self.file.write((text + ("\n" if self.style.single else "\n\n")).encode())

    def _width(self) -> int:
        return terminal_width(self.file.fileno()) if self.style.terminal else 0

    def _fitted(self, caption: str) -> str:
        return "\n".join(wrapped(line, self._width(), "    ") for line in caption.split("\n"))

    def _drawn(self, drawing: Drawing) -> str:
        if drawing.pencilled:
            from sudoku.writing.pencilled import draw_pencilled

            return draw_pencilled(drawing, drawing.pencilled, self.style.colour, self._width())
        if not drawing.rules:
            return draw(drawing.givens, drawing.shown, drawing.marked, self.style.colour)
        from sudoku.writing.regions import draw_variant  # here, so that a classic puzzle loads none of it

        return draw_variant(drawing, self.style.colour)
