"""The copying slips that would explain a bad killer: those whose undoing makes a proper puzzle."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, permutations
from typing import NamedTuple

from sudoku.engine.checking.trials import Trials
from sudoku.geometry import CellList
from sudoku.grid import CELL_NAMES, SYMMETRIES
from sudoku.puzzle import Puzzle
from sudoku.result import Change, Slip
from sudoku.variants.clues import name_of
from sudoku.variants.formats.maps import GRID_TOTAL
from sudoku.variants.groupings import side_by_side
from sudoku.variants.rule import Rule

WORK = 120_000_000
PATIENCE = 5  # of a trial. The true repair has to be solved in full, and the killer may be a hard one.
FEWEST_CAGED = 41  # cells, for a variant to count as a killer
# How likely a slip is, where the shapes of the cages do not tell. The least is the likeliest.
LIKELY, LESS_LIKELY = range(2)
IMAGES = [list(map(image, range(81))) for name, image in SYMMETRIES.items() if name != "none"]  # of each cell


class Repair(NamedTuple):
    kind: str
    message: str
    rank: int
    cages: dict[Rule, Rule]  # from the old to the new
    given: tuple[int, int] | None = None  # a cell and its new digit


def is_killer(puzzle: Puzzle) -> bool:
    return not puzzle.has_marks and sum(len(cage.cells) for cage in _cages_of(puzzle)) >= FEWEST_CAGED


def total_of_all(puzzle: Puzzle) -> int | None:
    """What the totals add up to, if every cell is in just one cage that has a total."""
    cages = _cages_of(puzzle)
    is_covered = sorted(cell for cage in cages for cell in cage.cells) == list(range(81))
    return sum(cage.numbers[0] for cage in cages) if is_covered and all(cage.numbers for cage in cages) else None


def slips_without_solution(puzzle: Puzzle, clash: Puzzle | None) -> list[Slip]:
    """Likeliest first. A repair has to change something in the clash, so no other is tried."""
    cages, total, clash = _cages_of(puzzle), total_of_all(puzzle), clash or puzzle
    suspects = set(cages).intersection(clash.rules)
    repairs = list(_mistyped_totals(suspects, total))
    if total in (None, GRID_TOTAL):
        repairs += [*_moved_cells(cages, suspects), *_swapped_totals(cages, suspects), *_mistyped_givens(clash)]
    return _that_work(sorted(repairs, key=lambda repair: (_flaws(cages, repair.cages), repair.rank)), puzzle)


def slips_with_several_solutions(puzzle: Puzzle) -> list[Slip]:
    """Such a killer may be just as its setter left it. So a repair must also mend a flaw in the cages' shapes."""
    cages = _cages_of(puzzle)
    flaws = _flaws(cages, {})
    if total_of_all(puzzle) is None or not any(flaws):
        return []
    return _that_work([move for move in _moved_cells(cages, cages) if _flaws(cages, move.cages) < flaws], puzzle)


def is_proper(puzzle: Puzzle, trials: Trials) -> bool:
    return trials.count(puzzle.starting_masks, puzzle.rules, 2, PATIENCE) == 1


def _cages_of(puzzle: Puzzle) -> list[Rule]:
    return [rule for rule in puzzle.rules if rule.kind == "cage"]


def _that_work(repairs: list[Repair], puzzle: Puzzle) -> list[Slip]:
    trials, slips = Trials(WORK), []
    for repair in repairs:
        if trials.are_over:
            break
        givens, changes = bytearray(puzzle.givens), []
        if repair.given:
            cell, digit = repair.given
            givens[cell] = digit
            changes.append(Change(CELL_NAMES[cell], digit))
        mended = Puzzle(bytes(givens), rules=tuple(repair.cages.get(rule, rule) for rule in puzzle.rules))
        if is_proper(mended, trials):
            slips.append(Slip(repair.kind, tuple(changes), repair.message, mended.as_text()))
    return slips


def _possible_totals(size: int) -> range:
    return range(sum(range(1, 1 + size)), sum(range(10 - size, 10)) + 1)


def _are_possible(*cages: Rule) -> bool:
    return all(
        0 < len(cage.cells) <= 9 and all(total in _possible_totals(len(cage.cells)) for total in cage.numbers)
        for cage in cages
    )


def _mistyped_totals(suspects: Collection[Rule], total: int | None) -> Iterator[Repair]:
    """Where the cages cover the grid, the others settle what each total would have to be."""
    for cage in sorted((cage for cage in suspects if cage.numbers), key=lambda cage: (cage.cells, cage.numbers)):
        old = cage.numbers[0]
        for new in _possible_totals(len(cage.cells)):
            if new != old and (total is None or total - old + new == GRID_TOTAL):
                rank = LIKELY if _is_one_key_off(old, new) else LESS_LIKELY
                message = f"change {name_of(cage)} to {new}"
                yield Repair("mistyped total", message, rank, {cage: cage._replace(numbers=(new,))})


def _is_one_key_off(typed: int, meant: int) -> bool:
    """Whether one digit is wrong, missing or extra, or two are the wrong way round."""
    return not set(str(typed)).isdisjoint(str(meant)) or max(typed, meant) < 10


def _swapped_totals(cages: list[Rule], suspects: Collection[Rule]) -> Iterator[Repair]:
    """The likeliest are of cages that touch, or whose totals follow each other on the page."""
    in_order = sorted((cage for cage in cages if cage.numbers), key=lambda cage: min(cage.cells))
    for (place, one), (later, other) in combinations(enumerate(in_order), 2):
        swapped = {one: one._replace(numbers=other.numbers), other: other._replace(numbers=one.numbers)}
        if one.numbers != other.numbers and (one in suspects or other in suspects) and _are_possible(*swapped.values()):
            are_near = later == place + 1 or any(_touches(cell, other.cells) for cell in one.cells)
            message = f"swap the totals of {name_of(one)} and {name_of(other)}"
            yield Repair("swapped totals", message, LIKELY if are_near else LESS_LIKELY, swapped)


def _moved_cells(cages: list[Rule], suspects: Collection[Rule]) -> Iterator[Repair]:
    for source, target in permutations(cages, 2):
        if source not in suspects and target not in suspects:
            continue
        for cell in source.cells:
            if cell in target.cells or not _touches(cell, target.cells):
                continue
            smaller = source._replace(cells=tuple(other for other in source.cells if other != cell))
            larger = target._replace(cells=tuple(sorted((*target.cells, cell))))
            if _are_possible(smaller, larger) and _pieces(smaller.cells) <= _pieces(source.cells):
                message = f"move {CELL_NAMES[cell]} from {name_of(source)} to {name_of(target)}"
                yield Repair("moved cell", message, LIKELY, {source: smaller, target: larger})


def _mistyped_givens(clash: Puzzle) -> Iterator[Repair]:
    for cell, old in enumerate(clash.givens):
        for new in range(1, 10):
            if old and new != old:
                yield Repair("mistyped", f"change the {old} in {CELL_NAMES[cell]} to {new}", LIKELY, {}, (cell, new))


def _touches(cell: int, cells: Sequence[int]) -> bool:
    return any(side_by_side(cell, other) for other in cells)


@lru_cache(4096)
def _pieces(cells: CellList) -> int:
    """How many parts the cells fall into, where cells of one part join by their sides."""
    pieces: list[list[int]] = []
    for cell in cells:
        joined = [other for piece in pieces if _touches(cell, piece) for other in piece]
        pieces = [*(piece for piece in pieces if not _touches(cell, piece)), [cell, *joined]]
    return len(pieces)


def _flaws(cages: list[Rule], changes: dict[Rule, Rule]) -> tuple[int, bool]:
    """How many cages would be in pieces, and whether their pattern would lack symmetry. Setters avoid both."""
    shapes = [changes.get(cage, cage).cells for cage in cages]
    return sum(_pieces(cells) > 1 for cells in shapes), not _is_symmetric(frozenset(map(frozenset, shapes)))


@lru_cache(1)  # most repairs leave the shapes as they are
def _is_symmetric(shapes: frozenset[frozenset[int]]) -> bool:
    return any(all(frozenset(image[cell] for cell in cells) in shapes for cells in shapes) for image in IMAGES)
