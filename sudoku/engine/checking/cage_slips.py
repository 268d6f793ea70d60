"""The copying slips that would explain a bad killer: those whose undoing makes a proper puzzle.

Some faults show without any search: a cage in pieces, totals that miss 405, and a cell that was left out of the cages.
A repair that leaves one of those is never offered, even if it makes a proper puzzle.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, permutations, product
from typing import NamedTuple

from sudoku.engine.checking.trials import Trials
from sudoku.geometry import CellList
from sudoku.grid import CELL_NAMES, SYMMETRIES
from sudoku.puzzle import Puzzle
from sudoku.result import Change, Slip
from sudoku.variants.formats.maps import GRID_TOTAL, fitting_totals
from sudoku.variants.groupings import SIDE_PAIRS, side_by_side
from sudoku.variants.naming import name_of_rule
from sudoku.variants.rule import Rule

WORK = 120_000_000
PATIENCE = 5  # a multiple of a trial's usual work, since the repaired killer may be hard and must be solved in full
FEWEST_CAGED = 41  # cells, for a variant to count as a killer
# How likely a slip is, where the shapes of the cages do not tell. A lower rank is likelier.
LIKELY, LESS_LIKELY = range(2)
# For each symmetry, the image of each cell.
IMAGES = [list(map(image, range(81))) for name, image in SYMMETRIES.items() if name != "none"]


class Repair(NamedTuple):
    kind: str
    message: str
    rank: int
    cages: dict[Rule, Rule]  # maps each old cage to its replacement
    given: tuple[int, int] | None = None  # a cell and its new digit


def is_killer(puzzle: Puzzle) -> bool:
    return not puzzle.has_marks and sum(len(cage.cells) for cage in _cages_of(puzzle)) >= FEWEST_CAGED


def total_of_all(puzzle: Puzzle) -> int | None:
    """What the totals add up to, if every cell is in just one cage that has a total."""
    cages = _cages_of(puzzle)
    is_covered = sorted(cell for cage in cages for cell in cage.cells) == list(range(81))
    return sum(cage.numbers[0] for cage in cages) if is_covered and all(cage.numbers for cage in cages) else None


def cells_left_out(puzzle: Puzzle) -> list[int]:
    """The cells in no cage, if they look like a slip.

    They do if there is just one and it is empty, or if the cages' totals already make 405 without them.
    """
    cages = _cages_of(puzzle)
    uncaged = sorted(set(range(81)).difference(*(cage.cells for cage in cages)))
    is_lone_blank = len(uncaged) == 1 and not puzzle.givens[uncaged[0]]
    do_cages_overlap = sum(len(cage.cells) for cage in cages) + len(uncaged) > 81
    is_total_used_up = not do_cages_overlap and sum(sum(cage.numbers) for cage in cages) == GRID_TOTAL
    return uncaged if is_lone_blank or is_total_used_up else []


def slips_without_solution(puzzle: Puzzle, clash: Puzzle | None) -> list[Slip]:
    """The slips that would explain a killer with no solution, likeliest first.

    A repair has to change something in the clash, so no other repair is tried.
    """
    cages, total, clash = _cages_of(puzzle), total_of_all(puzzle), clash or puzzle
    blamed = set(cages).intersection(clash.rules)
    if left_out := cells_left_out(puzzle):
        repairs = list(_uncaged_cells(cages, left_out[0])) if len(left_out) == 1 else []
    elif total not in (None, GRID_TOTAL):
        repairs = list(_mistyped_totals(blamed, total))
    else:
        repairs = [*_mistyped_totals(blamed, total), *_moved_cells(cages, blamed), *_swapped_totals(cages, blamed)]
        repairs += [*_swapped_cells(cages, blamed), *_mistyped_givens(clash)]
    repairs = [repair for repair in repairs if _are_whole(cages, repair.cages)]
    repairs.sort(key=lambda repair: (not _are_symmetric(cages, repair.cages), repair.rank))
    return _that_work(repairs, puzzle)


def slips_with_several_solutions(puzzle: Puzzle) -> list[Slip]:
    """The slips that would explain a killer with several solutions.

    Its setter may have left it that way, so a repair is offered only if it also mends a flaw in the cages' shapes.
    """
    cages = _cages_of(puzzle)
    were_whole = _are_whole(cages, {})
    if total_of_all(puzzle) is None or (were_whole and _are_symmetric(cages, {})):
        return []
    repairs = [*_moved_cells(cages, cages), *_swapped_cells(cages, cages)]
    repairs = [repair for repair in repairs if _are_whole(cages, repair.cages)]
    if were_whole:
        repairs = [repair for repair in repairs if _are_symmetric(cages, repair.cages)]
    return _that_work(repairs, puzzle)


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


def _are_possible(*cages: Rule) -> bool:
    return all(
        0 < len(cage.cells) <= 9 and all(total in fitting_totals(cage.cells) for total in cage.numbers)
        for cage in cages
    )


def _mistyped_totals(blamed: Collection[Rule], total: int | None) -> Iterator[Repair]:
    """Repairs that change one cage's total. If the cages cover the grid, the new total must bring the sum to 405."""
    for cage in sorted((cage for cage in blamed if cage.numbers), key=lambda cage: (cage.cells, cage.numbers)):
        old = cage.numbers[0]
        for new in fitting_totals(cage.cells):
            if new != old and (total is None or total - old + new == GRID_TOTAL):
                rank = LIKELY if _is_one_key_off(old, new) else LESS_LIKELY
                message = f"change {name_of_rule(cage)} to {new}"
                yield Repair("mistyped total", message, rank, {cage: cage._replace(numbers=(new,))})


def _is_one_key_off(typed: int, meant: int) -> bool:
    """Whether one digit is wrong, missing or extra, or two are the wrong way round."""
    shorter, longer = sorted((str(typed), str(meant)), key=len)
    if len(shorter) < len(longer):
        return any(longer[:place] + longer[place + 1 :] == shorter for place in range(len(longer)))
    wrong_digits = sum(one != other for one, other in zip(shorter, longer, strict=True))
    return wrong_digits == 1 or (wrong_digits == 2 and shorter == longer[::-1])


def _swapped_totals(cages: list[Rule], blamed: Collection[Rule]) -> Iterator[Repair]:
    """Repairs that swap two totals. A swap is likelier if the cages touch, or are consecutive in reading order."""
    in_order = sorted((cage for cage in cages if cage.numbers), key=lambda cage: min(cage.cells))
    for (place, one), (later, other) in combinations(enumerate(in_order), 2):
        swapped = {one: one._replace(numbers=other.numbers), other: other._replace(numbers=one.numbers)}
        if one.numbers != other.numbers and (one in blamed or other in blamed) and _are_possible(*swapped.values()):
            are_near = later == place + 1 or any(_touches(cell, other.cells) for cell in one.cells)
            message = f"swap the totals of {name_of_rule(one)} and {name_of_rule(other)}"
            yield Repair("swapped totals", message, LIKELY if are_near else LESS_LIKELY, swapped)


def _moved_cells(cages: list[Rule], blamed: Collection[Rule]) -> Iterator[Repair]:
    for source, target in permutations(cages, 2):
        if source not in blamed and target not in blamed:
            continue
        for cell in source.cells:
            if cell in target.cells or not _touches(cell, target.cells):
                continue
            smaller, larger = _without_cell(source, cell), _with_cell(target, cell)
            if _are_possible(smaller, larger):
                message = f"move {CELL_NAMES[cell]} from {name_of_rule(source)} to {name_of_rule(target)}"
                yield Repair("moved cell", message, LIKELY, {source: smaller, target: larger})


def _swapped_cells(cages: list[Rule], blamed: Collection[Rule]) -> Iterator[Repair]:
    """Two neighbours have each other's cage, as when two letters of a map are typed the wrong way round."""
    cages_at = [[cage for cage in cages if cell in cage.cells] for cell in range(81)]
    for first, second in SIDE_PAIRS:
        for one, other in product(cages_at[first], cages_at[second]):
            if second in one.cells or first in other.cells or (one not in blamed and other not in blamed):
                continue
            swapped = {
                one: _with_cell(_without_cell(one, first), second),
                other: _with_cell(_without_cell(other, second), first),
            }
            if _are_possible(*swapped.values()):
                message = f"swap the cages of {CELL_NAMES[first]} and {CELL_NAMES[second]}"
                yield Repair("swapped cells", message, LIKELY, swapped)


def _uncaged_cells(cages: list[Rule], cell: int) -> Iterator[Repair]:
    for cage in cages:
        if _touches(cell, cage.cells) and _are_possible(larger := _with_cell(cage, cell)):
            yield Repair("uncaged cell", f"put {CELL_NAMES[cell]} in {name_of_rule(cage)}", LIKELY, {cage: larger})


def _with_cell(cage: Rule, cell: int) -> Rule:
    return cage._replace(cells=tuple(sorted((*cage.cells, cell))))


def _without_cell(cage: Rule, cell: int) -> Rule:
    return cage._replace(cells=tuple(other for other in cage.cells if other != cell))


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


def _are_whole(cages: list[Rule], changes: dict[Rule, Rule]) -> bool:
    """Whether every cage would be in one piece after these changes."""
    return all(_pieces(changes.get(cage, cage).cells) == 1 for cage in cages)


def _are_symmetric(cages: list[Rule], changes: dict[Rule, Rule]) -> bool:
    """Whether the cages would make a symmetric pattern after these changes, as most setters' do."""
    return _is_symmetric(frozenset(frozenset(changes.get(cage, cage).cells) for cage in cages))


@lru_cache(1)  # most repairs leave the shapes as they are
def _is_symmetric(shapes: frozenset[frozenset[int]]) -> bool:
    return any(all(frozenset(image[cell] for cell in cells) in shapes for cells in shapes) for image in IMAGES)
