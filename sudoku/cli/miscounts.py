"""Telling a person where a grid of 80 or 82 cells probably went wrong."""

from sudoku.batch import Batch, Fault
from sudoku.cli.console import prepare
from sudoku.engine import Work
from sudoku.engine.checking.slips import miscounted_at
from sudoku.grid import CELL_NAMES
from sudoku.questions.scope import Scope
from sudoku.reading import miscounted_cells


def with_slip_placed(batch: Batch, scope: Scope) -> Batch:
    """The batch with more said in its fault, if it is one classic grid and one place would make it proper."""
    fault = batch.faults.get(0)
    cells = miscounted_cells(fault) if fault else b""
    if len(batch) != 1 or not cells or scope.added_rules:
        return batch
    prepare(Work.SOLVING)
    places = miscounted_at(cells)
    if not places:
        return batch
    first, last = (CELL_NAMES[place] if place < 81 else "the end" for place in (places[0], places[-1]))
    where = f"at {first}" if first == last else f"between {first} and {last}"
    if len(cells) < 81:
        slip = f"a cell is probably missing {where}, since one more there can make a proper puzzle"
    else:
        digit = cells[places[0]]
        slip = f"there is probably one {digit or 'blank'} too many {where}, since the rest is a proper puzzle"
    return batch.replacing({0: Fault(f"{fault}; {slip}")})
