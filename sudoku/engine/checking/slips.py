"""The copying slips that would explain a bad grid, and whether a slip is its likely cause."""

from collections.abc import Iterator
from typing import NamedTuple

from sudoku.engine.solving.solve import judge, where
from sudoku.grid import CELL_NAMES, SYMMETRIES, UNITS_OF, Cells, orbits
from sudoku.masks import ALL_DIGITS, FEWEST_GIVENS, digits_of, unit_masks
from sudoku.result import CODES, Change, Result, Slip, Status

SUGGESTIONS_SHOWN = 3
MOST_PRINTED = 36  # givens, in all but the gentlest printed puzzles
NEARLY_FULL = 75  # digits, from which a repair can only be of the digit that is wrong
MOST_EQUAL_REPAIRS = 3  # of a grid with several solutions. With more, any one of them is probably wrong.
LONGEST_RUN = 18  # cells; a longer stretch is no help in finding a slip
PATTERNS = [name for name in SYMMETRIES if name != "none"]


class Mended(NamedTuple):
    """A proper puzzle that one slip would turn into the grid."""

    slip: Slip
    is_symmetric: bool
    givens: int
    spare: int  # givens that it would stay proper without

    @property
    def looks_printed(self) -> bool:
        """A solver's own entries break a setter's symmetry, and each of them is spare."""
        return self.is_symmetric or not MOST_PRINTED < self.givens < NEARLY_FULL or 2 * self.spare < self.givens


def suggesting(slips: tuple[Slip, ...], result: Result) -> Result:
    """The verdict with these slips, and with notes on the likeliest."""
    if not slips:
        return result._replace(slips=())
    notes = [f"suggestion: {slip.message}" for slip in slips[:SUGGESTIONS_SHOWN]]
    notes[0] += ", if this is the printed puzzle miscopied"
    if len(slips) > SUGGESTIONS_SHOWN:
        notes[-1] += f" (and {len(slips) - SUGGESTIONS_SHOWN} less likely)"
    marked = result.marked or tuple(change.cell for change in slips[0].changes)
    return result._replace(notes=(*result.notes, *notes), slips=slips, marked=marked)


def _possible_slips(cells: Cells) -> Iterator[tuple[str, dict[int, int]]]:
    """Every small miscopy that could have led to this grid, as the changes that undo it, the commonest kind first."""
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


def _changed(cells: Cells, changes: dict[int, int]) -> Cells:
    grid = bytearray(cells)
    for cell, digit in changes.items():
        grid[cell] = digit
    return bytes(grid)


def _proper_among(grids: list[Cells]) -> list[int]:
    return list(where(judge(b"".join(grids), keep=0).codes, CODES[Status.UNIQUE]))


def _gaps(cells: Cells, symmetry: str) -> set[int]:
    """The first few blanks that keep the givens from being symmetric."""
    gaps: set[int] = set()
    for orbit in orbits(symmetry):
        blanks = [cell for cell in orbit if not cells[cell]]
        if len(blanks) < len(orbit):
            gaps.update(blanks)
        if len(gaps) > 1:
            break
    return gaps


def _spare(puzzle: Cells, symmetry: str = "none") -> int:
    """How many of its givens, or of their symmetric groups, a proper puzzle would stay proper without."""
    thinner = [_changed(puzzle, dict.fromkeys(orbit, 0)) for orbit in orbits(symmetry) if puzzle[orbit[0]]]
    return len(_proper_among(thinner))


def find_slips(cells: Cells) -> list[Mended]:
    """The slips whose undoing makes a proper puzzle, likeliest first.

    Setters often place givens symmetrically, and leave none or few to spare. Mistyping is the commonest slip.
    """
    if 81 - cells.count(0) < FEWEST_GIVENS:
        return []
    trials = list(_possible_slips(cells))
    grids = [_changed(cells, changes) for _, changes in trials]
    found = []
    for index in _proper_among(grids):
        (kind, changes), grid = trials[index], grids[index]
        named = tuple(Change(CELL_NAMES[cell], digit) for cell, digit in changes.items())
        is_symmetric = any(not _gaps(grid, symmetry) for symmetry in PATTERNS)
        slip = Slip(kind, named, _describe(cells, kind, changes))
        found.append(Mended(slip, is_symmetric, 81 - grid.count(0), _spare(grid)))
    return sorted(found, key=lambda m: (not m.is_symmetric, m.spare > 0, m.slip.kind != "mistyped", m.spare))


def missing_given(cells: Cells) -> int | None:
    """The one blank that would complete a symmetric pattern, if a digit there makes a proper puzzle."""
    for symmetry in PATTERNS:
        if len(gaps := _gaps(cells, symmetry)) == 1:
            cell = gaps.pop()
            if _proper_among([_changed(cells, {cell: digit}) for digit in range(1, 10)]):
                return cell
    return None


def miscounted_at(cells: Cells) -> range | None:
    """Where 80 cells probably lack one, or 82 have one too many, if a blank more or a cell less makes just one puzzle.

    Equal cells side by side cannot be told apart, so the answer is a run of places. The missing cell may also have
    been a given, so the run is widened to every place where a digit would do.
    """
    is_short = len(cells) < 81
    if is_short:
        grids = [cells[:place] + bytes(1) + cells[place:] for place in range(81)]
    else:
        grids = [cells[:place] + cells[place + 1 :] for place in range(82)]
    places = _proper_among(grids)
    if len({grids[place] for place in places}) != 1:
        return None
    if is_short:
        with_digits = [_changed(grid, {place: digit}) for place, grid in enumerate(grids) for digit in range(1, 10)]
        places += [index // 9 for index in _proper_among(with_digits)]
    run = range(min(places), max(places) + 1)
    return run if len(run) <= LONGEST_RUN else None


def _proper_with_another_digit(cells: Cells, places: list[int]) -> dict[tuple[int, int], Cells]:
    """The proper puzzles that one new digit in one of these cells would make, by that cell and digit."""
    present, _ = unit_masks(cells)
    trials = []
    for cell in places:
        row, column, box = UNITS_OF[cell]
        trials += [(cell, digit) for digit in digits_of(ALL_DIGITS & ~(present[row] | present[column] | present[box]))]
    grids = [cells[:cell] + bytes([digit]) + cells[cell + 1 :] for cell, digit in trials]
    return {trials[index]: grids[index] for index in _proper_among(grids)}


def likely_typos(cells: Cells) -> list[Slip]:
    """For a grid with several solutions, the repairs of a mistyped given, if that is likelier than a missing one.

    Nearly any such grid can be made proper either way, so the evidence is in what setters do. They place givens
    symmetrically, and a missing one would break the pattern. Or else they leave no given to spare.
    """
    givens = [cell for cell in range(81) if cells[cell]]
    if len(givens) < FEWEST_GIVENS:
        return []
    repaired = _proper_with_another_digit(cells, givens)
    if not repaired:
        return []
    symmetry = next((name for name in PATTERNS if not _gaps(cells, name)), "none")
    best = [change for change, puzzle in repaired.items() if not _spare(puzzle, symmetry)]
    if not best or len(best) > MOST_EQUAL_REPAIRS:
        return []
    if missing_given(cells) is not None or (symmetry == "none" and _could_lack_a_given(cells)):
        return []
    best.sort(key=lambda change: _spare(repaired[change]))
    return [
        Slip("mistyped", (Change(CELL_NAMES[cell], digit),), _describe(cells, "mistyped", {cell: digit}))
        for cell, digit in best
    ]


def _could_lack_a_given(cells: Cells) -> bool:
    """Whether one more given would make a proper puzzle with none to spare."""
    blanks = [cell for cell in range(81) if not cells[cell]]
    return any(not _spare(puzzle) for puzzle in _proper_with_another_digit(cells, blanks).values())
