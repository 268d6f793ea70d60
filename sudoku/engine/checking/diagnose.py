"""Why a grid is not a proper puzzle."""

from collections.abc import Iterator

from sudoku.batch import Batch, Fault
from sudoku.engine.checking.slips import find_slips, likely_typos, missing_given, suggesting
from sudoku.grid import CELL_NAMES, UNIT_NAMES, UNITS, Cells
from sudoku.masks import ALL_DIGITS, FEWEST_GIVENS, digits_of
from sudoku.puzzle import Puzzle
from sudoku.result import Result, Status

REASONS_SHOWN = 3
MOST_CELLS_NAMED = 12
IF_VARIANT = "a variant needs its rules (see --rules)"
TYPO_IS_LIKELIER = "a mistyped given is likelier than one left out, unless it is a variant with more rules"
USE_ANSWER = "give the printed puzzle, with this grid as --answer"
OR_VARIANT = "or it may be a variant with more rules"
IF_MARKS = f"to find a wrong entry or a lost candidate, {USE_ANSWER}"
IF_ENTRIES = f"if it holds your own entries, {USE_ANSWER}"
OR_ENTRIES = "to check your own entries, use --answer"
# Endings of notes that say nothing about one grid in particular, by the option that they point to.
GENERAL_ADVICE = {
    "--rules": (IF_VARIANT, f"{OR_VARIANT} (see --rules)"),
    "--answer": (IF_MARKS, IF_ENTRIES, OR_ENTRIES),
}


def diagnose(result: Result, *, names_options: bool = True) -> Result:
    """Add to a verdict whatever helps to mend the grid. `names_options` allows advice about the command line."""
    if result.puzzle is None:
        return result
    puzzle = result.puzzle.posed
    if result.status is Status.MULTIPLE and puzzle.rules:
        from sudoku.engine.checking.diagnose_variant import with_moved_cells

        return with_moved_cells(puzzle, _explain_multiple(puzzle, result, names_options))
    if result.status is Status.MULTIPLE:
        return _explain_multiple(puzzle, result, names_options)
    if result.status is Status.UNDECIDED:
        return result
    if result.status not in (Status.CONFLICT, Status.UNSOLVABLE):
        return result if 0 in puzzle.givens else result._replace(notes=("the grid is complete and correct",))
    if puzzle.rules:
        from sudoku.engine.checking.diagnose_variant import with_clash_and_slips  # classic puzzles load none of it

        return with_clash_and_slips(puzzle, result)
    if result.status is Status.UNSOLVABLE:
        reasons = list(_direct_reasons(puzzle))[:REASONS_SHOWN]
        marked = tuple(CELL_NAMES[cell] for _, where in reasons for cell in where)
        result = result._replace(notes=result.notes + tuple(reason for reason, _ in reasons), marked=marked)
    if not puzzle.has_marks:
        result = _with_suggestions(puzzle.givens, result)
    if not names_options:
        return result
    advice = [_about_answer_option(puzzle, result), IF_VARIANT]
    return result._replace(notes=(*result.notes, *filter(None, advice)))


def diagnose_fault(fault: Fault) -> Fault:
    """Add to the fault of a killer's map of cages the slips that would explain it. Any other fault stays as it is."""
    if fault.as_typed is None:
        return fault
    from sudoku.engine.checking.diagnose_variant import fault_with_slips

    return fault_with_slips(fault, fault.as_typed)


def with_faults_diagnosed(batch: Batch) -> Batch:
    faults = {index: diagnose_fault(fault) for index, fault in batch.faults.items() if fault.as_typed}
    return batch.replacing(faults) if faults else batch


def _with_suggestions(cells: Cells, result: Result) -> Result:
    found = find_slips(cells)
    result = result._replace(repairs=tuple(m.slip.changes[0] for m in found if m.slip.kind == "mistyped"), slips=())
    # Players do not guess a digit that repeats, so a conflict is a typing error even in a grid that looks played.
    slips = tuple(mended.slip for mended in found if mended.looks_printed or result.status is Status.CONFLICT)
    return suggesting(slips, result)


def _about_answer_option(puzzle: Puzzle, result: Result) -> str | None:
    """A grid with no solution may hold a player's own work, which `--answer` can check."""
    if puzzle.has_marks:
        return IF_MARKS
    if result.slips:
        return OR_ENTRIES
    if 81 - puzzle.givens.count(0) < FEWEST_GIVENS:
        return None
    return f"no likely copying slip explains it; {IF_ENTRIES}"


def _why_multiple(puzzle: Puzzle, names_options: bool) -> str:
    if puzzle.rules:
        return "a given or a rule may have been left out"
    givens, advice = 81 - puzzle.givens.count(0), "a given may have been left out"
    if puzzle.has_marks:
        advice = "the pencil marks do not settle it"
    elif (cell := missing_given(puzzle.givens)) is not None:
        advice += f", most likely in {CELL_NAMES[cell]}, which would make the pattern symmetric"
    elif givens < FEWEST_GIVENS:
        advice += f" (a proper puzzle has at least {FEWEST_GIVENS}, and this has {givens})"
    advice += f", {OR_VARIANT}"
    return f"{advice} (see --rules)" if names_options else advice


def _explain_multiple(puzzle: Puzzle, result: Result, names_options: bool) -> Result:
    if puzzle.is_plain and (typos := tuple(likely_typos(puzzle.givens))):
        repairs = tuple(slip.changes[0] for slip in typos)
        return suggesting(typos, result._replace(notes=(*result.notes, TYPO_IS_LIKELIER), repairs=repairs))
    advice = _why_multiple(puzzle, names_options)
    if not (result.solution_cells and result.other_cells):
        return result._replace(notes=(*result.notes, advice))
    pairs = zip(CELL_NAMES, result.solution_cells, result.other_cells, strict=True)
    differing = tuple(name for name, one, other in pairs if one != other)
    where = ", ".join(differing) if len(differing) <= MOST_CELLS_NAMED else f"{len(differing)} cells"
    return result._replace(notes=(*result.notes, f"two of them differ in {where}", advice), marked=differing)


def _direct_reasons(puzzle: Puzzle) -> Iterator[tuple[str, list[int]]]:
    cells, masks = puzzle.givens, puzzle.candidates
    why = " within its pencil marks" if puzzle.has_marks else ": its row, column and box hold all nine digits"
    for cell, mask in enumerate(masks):
        if not mask:
            yield f"{CELL_NAMES[cell]} has no candidate{why}", [cell]
    for unit, name in zip(UNITS, UNIT_NAMES, strict=True):
        homeless = ALL_DIGITS
        for cell in unit:
            homeless &= ~masks[cell]
        for digit in digits_of(homeless):
            yield f"{digit} has no place in {name}", [cell for cell in unit if not cells[cell]]
