"""Why a grid is not a proper puzzle, and which copying slip would explain it."""

from collections.abc import Iterator

from sudoku.engine.solve import Verdicts
from sudoku.grid import CELL_NAMES, SYMMETRIES, UNIT_NAMES, UNITS, Cells
from sudoku.marks import Marks, Position, candidates_of, cells_of
from sudoku.result import Change, Result, Slip, Status
from sudoku.rules import ALL_DIGITS, digits_of

FEWEST_GIVENS = 17  # of any proper puzzle
SUGGESTIONS_SHOWN = 3
REASONS_SHOWN = 3


def diagnose(result: Result) -> Result:
    """Add to a verdict whatever helps to mend the grid."""
    if result.position is None:
        return result
    cells = cells_of(result.position)
    if result.status is Status.MULTIPLE:
        return _explain_multiple(cells, result)
    if result.status not in (Status.CONFLICT, Status.UNSOLVABLE):
        return result if 0 in cells else result._replace(notes=("the grid is complete and correct",))
    if result.status is Status.UNSOLVABLE:
        reasons = list(_direct_reasons(result.position))[:REASONS_SHOWN]
        marked = tuple(CELL_NAMES[cell] for _, where in reasons for cell in where)
        result = result._replace(notes=result.notes + tuple(reason for reason, _ in reasons), marked=marked)
    slips = () if isinstance(result.position, Marks) else find_slips(cells)
    notes = [f"suggestion: {slip.message}" for slip in slips[:SUGGESTIONS_SHOWN]]
    if len(slips) > SUGGESTIONS_SHOWN:
        notes[-1] += f" (and {len(slips) - SUGGESTIONS_SHOWN} less likely)"
    marked = result.marked or tuple(change.cell for slip in slips[:1] for change in slip.changes)
    return result._replace(notes=(*result.notes, *notes), slips=slips, marked=marked)


def _explain_multiple(cells: Cells, result: Result) -> Result:
    givens = 81 - cells.count(0)
    advice = "a given may have been left out"
    if givens < FEWEST_GIVENS:
        advice += f" (a proper puzzle has at least {FEWEST_GIVENS}, and this has {givens})"
    if not (result.solution_cells and result.other_cells):
        return result._replace(notes=(*result.notes, advice))
    pairs = zip(CELL_NAMES, result.solution_cells, result.other_cells, strict=True)
    differing = tuple(name for name, one, other in pairs if one != other)
    where = ", ".join(differing) if len(differing) <= 12 else f"{len(differing)} cells"
    return result._replace(notes=(*result.notes, f"two of them differ in {where}", advice), marked=differing)


def _direct_reasons(position: Position) -> Iterator[tuple[str, list[int]]]:
    cells, masks = cells_of(position), candidates_of(position)
    for cell, mask in enumerate(masks):
        if not mask:
            yield f"{CELL_NAMES[cell]} has no candidate: its row, column and box hold all nine digits", [cell]
    for unit, name in zip(UNITS, UNIT_NAMES, strict=True):
        homeless = ALL_DIGITS
        for cell in unit:
            homeless &= ~masks[cell]
        for digit in digits_of(homeless):
            yield f"{digit} has no place in {name}", [cell for cell in unit if not cells[cell]]


def _possible_slips(cells: Cells) -> Iterator[tuple[str, dict[int, int]]]:
    """Every small miscopy that could have led to this grid, as the changes that undo it."""
    givens = [cell for cell in range(81) if cells[cell]]
    for cell in givens:
        yield from (("mistyped", {cell: digit}) for digit in range(1, 10) if digit != cells[cell])
    # The next cell may be the first of the next row, as in a puzzle typed on one line.
    for step in (1, 9):
        for one, other in zip(range(81), range(step, 81), strict=False):
            if cells[one] != cells[other]:
                yield "swapped" if cells[one] and cells[other] else "moved", {one: cells[other], other: cells[one]}
    yield from (("extra", {cell: 0}) for cell in givens)


def _describe(cells: Cells, kind: str, changes: dict[int, int]) -> str:
    source, *others = sorted(changes, key=lambda cell: not cells[cell])
    given = f"the {cells[source]} in {CELL_NAMES[source]}"
    if kind == "mistyped":
        return f"change {given} to {changes[source]}"
    if kind == "extra":
        return f"remove {given}"
    target = CELL_NAMES[others[0]]
    return f"move {given} to {target}" if kind == "moved" else f"swap {given} with the {cells[others[0]]} in {target}"


def _is_symmetric(cells: bytearray) -> bool:
    images = (image for name, image in SYMMETRIES.items() if name != "none")
    return any(all(bool(cells[cell]) == bool(cells[image(cell)]) for cell in range(81)) for image in images)


def find_slips(cells: Cells) -> tuple[Slip, ...]:
    """The slips whose undoing makes a proper puzzle.

    Setters often place givens symmetrically, so those that leave a symmetric
    pattern come first. After that, the commoner kind of slip does.
    """
    if 81 - cells.count(0) < FEWEST_GIVENS:
        return ()
    trials = []
    for kind, changes in _possible_slips(cells):
        mended = bytearray(cells)
        for cell, digit in changes.items():
            mended[cell] = digit
        trials.append((kind, changes, mended))
    solved = Verdicts(b"".join(mended for _, _, mended in trials), keep=0)
    proper = [trial for index, trial in enumerate(trials) if solved.status(index) is Status.UNIQUE]
    return tuple(
        Slip(kind, tuple(Change(CELL_NAMES[c], digit) for c, digit in changes.items()), _describe(cells, kind, changes))
        for kind, changes, _ in sorted(proper, key=lambda trial: not _is_symmetric(trial[2]))
    )
