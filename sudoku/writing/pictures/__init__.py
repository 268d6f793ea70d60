"""Pictures. `figures` describes a grid or a step as `shapes`, which `svg`, `png` and `pages` (PDF) each draw."""

from typing import BinaryIO

from sudoku.writing.pictures.shapes import Figure


def write_figure(file: BinaryIO, suffix: str, figure: Figure) -> None:
    if suffix == ".png":
        from sudoku.writing.pictures.png import write_png

        write_png(file, figure)
    else:
        from sudoku.writing.pictures.svg import as_svg

        file.write(as_svg(figure).encode())
