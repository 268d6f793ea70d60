"""`sudoku --compile`, which fills the compile cache ahead of the first use."""

from sudoku.cli.console import status_line
from sudoku.cli.output import open_output
from sudoku.engine.compiling import fill_cache
from sudoku.words import printable


def compile_ahead() -> None:
    status_line.show("Compiling every part for this CPU. It can take a minute or two.")
    folder = fill_cache()
    status_line.erase()
    with open_output() as output:
        output.write(f"Every part is compiled for this CPU, and kept in {printable(str(folder))}\n")
