"""Why a variant has no solution, and how a killer may have been miscopied."""

from sudoku.batch import Fault
from sudoku.engine.checking import cage_slips
from sudoku.engine.checking.clash import Clash, find_clash
from sudoku.engine.checking.slips import suggesting
from sudoku.engine.checking.trials import Trials
from sudoku.grid import CELL_NAMES
from sudoku.puzzle import Puzzle
from sudoku.result import Result, Slip, Status
from sudoku.variants.formats.maps import GRID_TOTAL
from sudoku.variants.kinds import KINDS
from sudoku.words import listed

NO_CLASH_FOUND = "no small set of clues that clash was found"
NUMBERS = dict(enumerate(["two", "three", "four", "five", "six", "seven", "eight", "nine"], 2))


def with_clash_and_slips(puzzle: Puzzle, result: Result) -> Result:
    """The verdict on a variant with no solution, with any repairs and then a clash among its `slips`."""
    broken_cells = result.broken_rules[0].cells if result.broken_rules else ()
    clash = find_clash(puzzle, map(CELL_NAMES.index, broken_cells))
    notes, slips = [], []
    if cage_slips.is_killer(puzzle):
        slips = cage_slips.slips_without_solution(puzzle, clash and clash.puzzle)
        notes += _on_cells_left_out(puzzle)
        if (total := cage_slips.total_of_all(puzzle)) not in (None, GRID_TOTAL):
            notes.append(f"the cages' totals add up to {total}, but a grid's digits to {GRID_TOTAL}")
    repairs = tuple(change for slip in slips for change in slip.changes)
    result = suggesting(tuple(slips), result._replace(notes=(*result.notes, *notes), repairs=repairs))
    if clash is None:
        return result._replace(notes=(*result.notes, NO_CLASH_FOUND))
    told = Slip("clash", (), _in_words(clash), clash.puzzle.as_text())
    result = result._replace(slips=(*slips, told))
    if result.status is Status.CONFLICT:  # its notes name the rule that is broken already
        return result
    cells = sorted({cell for suspect in clash.suspects for cell in suspect.cells})
    return result._replace(notes=(*result.notes, told.message), marked=tuple(CELL_NAMES[cell] for cell in cells))


def _on_cells_left_out(killer: Puzzle) -> list[str]:
    names = [CELL_NAMES[cell] for cell in cage_slips.cells_left_out(killer)]
    return [f"{listed(names)} {'is' if len(names) == 1 else 'are'} in no cage"] if names else []


def with_moved_cells(puzzle: Puzzle, result: Result) -> Result:
    """The verdict on a variant with several solutions, with the repairs of a killer whose cages look miscopied."""
    slips = cage_slips.slips_with_several_solutions(puzzle) if cage_slips.is_killer(puzzle) else []
    return suggesting(tuple(slips), result) if slips else result


def _in_words(clash: Clash) -> str:
    names, rules = [suspect.name for suspect in clash.suspects], [KINDS[rule.kind].noun for rule in clash.rules]
    if not names:
        return f"even an empty grid has no solution with {listed(rules or ['these regions'])}"
    under = f" with {listed(rules)}" if rules else ""
    if len(names) == 1:
        return f"{names[0]} cannot hold{under}"
    doubt = "" if clash.needs_all else ", and perhaps not even fewer of them"
    number, each = NUMBERS.get(len(names), len(names)), "both" if len(names) == 2 else "all"
    return f"these {number} cannot {each} hold{under}{doubt}: {listed(names)}"


def fault_with_slips(fault: Fault, as_typed: Puzzle) -> Fault:
    """A map whose only fault is a cage in pieces may be proper as it was typed, and then nothing was miscopied."""
    if not cage_slips.is_killer(as_typed) or cage_slips.is_proper(as_typed, Trials(cage_slips.WORK)):
        return fault
    slips = tuple(cage_slips.slips_without_solution(as_typed, None))
    told = Fault(suggesting(slips, Result(Status.MALFORMED, (fault, *_on_cells_left_out(as_typed)))).message)
    told.slips = slips
    return told
