"""Checking an attempt or a stored solution against its puzzle, without giving digits away.

Each cell of an answer gets an *outcome*, one byte, and the verdict is put into words from those.
"""

from itertools import compress
from operator import and_

from sudoku.batch import MISSING, Fault, Reading
from sudoku.engine.solve import solve_one
from sudoku.grid import CELL_NAMES, LINE, Cells
from sudoku.marks import Marks, Position, candidates_of, cells_of
from sudoku.result import Result, Status
from sudoku.rules import ALL_DIGITS, BIT, find_conflicts
from sudoku.words import counted

COMPLETE = "the answer is complete and right"
# A blank may be filled wrongly, be left, or lack its digit among its marks. A given may be changed or left out.
RIGHT, WRONG, LEFT, RUBBED_OUT, CHANGED, ERASED = range(6)
IS_GIVEN, IS_EMPTY = 32, 16  # bits above the four in which an entry may differ from the solution
MOST_CHANGES_TOLD = 3


def _outcome(is_given: bool, is_empty: bool, fits: bool) -> int:
    if is_empty:
        return ERASED if is_given else LEFT if fits else RUBBED_OUT
    return RIGHT if fits else CHANGED if is_given else WRONG


def _only(*outcomes: int) -> bytes:
    """A translate table that makes these outcomes 1 and the others 0."""
    return bytes(code in outcomes for code in range(256))


OUTCOME_OF_BITS = bytes(
    _outcome(bool(bits & IS_GIVEN), bool(bits & IS_EMPTY), bool(bits & IS_EMPTY) or not bits & 15)
    for bits in range(256)
)
GIVEN_BITS, EMPTY_BITS = bytes([0] + [IS_GIVEN] * 255), bytes([IS_EMPTY] + [0] * 255)
ONLY_WRONG, ONLY_GIVENS, MISFITS = _only(WRONG), _only(CHANGED, ERASED), _only(WRONG, RUBBED_OUT, CHANGED, ERASED)


def outcomes_of_many(puzzles: bytes | bytearray, answers: bytes | bytearray, solutions: bytes | bytearray) -> bytes:
    """A LINE of outcomes for each LINE of answer. All the cells are compared at once, as one long int."""
    givens = b"\0".join([puzzles[start : start + 81] for start in range(0, len(answers) // LINE * 81, 81)])
    bits = int.from_bytes(answers, "little") ^ int.from_bytes(solutions[: len(answers)], "little")
    bits |= int.from_bytes(answers.translate(EMPTY_BITS), "little")
    bits |= int.from_bytes(givens.translate(GIVEN_BITS), "little")
    return bits.to_bytes(len(answers), "little").translate(OUTCOME_OF_BITS)


def check_answer(verdict: Result, answer: Reading, *, must_be_complete: bool) -> Result:
    """Judge `answer`, given the verdict on a puzzle that has a solution. An attempt may leave out the givens."""
    puzzle = verdict.position
    assert puzzle is not None
    if isinstance(answer, Fault):
        note = "the answer is missing" if answer == MISSING else f"the answer is not a grid: {answer}"
        return Result(Status.WRONG, (note,), puzzle, wrong_cells=(), cells_right=0.0)
    if verdict.status is Status.UNIQUE and verdict.solution_cells:
        fits = [bool(mask & BIT[digit]) for mask, digit in zip(_allowed(answer), verdict.solution_cells, strict=True)]
    else:
        misfits = _misfits(puzzle, answer)
        fits = [cell not in misfits for cell in range(81)]
    entries = cells_of(answer)
    outcomes = bytes(map(_outcome, map(bool, cells_of(puzzle)), [not entry for entry in entries], fits))
    if not must_be_complete:
        outcomes = outcomes.replace(bytes([ERASED]), bytes([RIGHT]))
    result = judge_outcomes(outcomes, puzzle, entries, must_be_complete)
    if result.status is Status.UNIQUE and verdict.status is Status.MULTIPLE:
        return result._replace(status=verdict.status, notes=result.notes + verdict.notes)
    return result


def judge_outcomes(outcomes: bytes, puzzle: Position, entries: Cells, must_be_complete: bool = True) -> Result:
    share = share_right(outcomes, cells_of(puzzle).count(0))
    if notes := faults_in(outcomes, cells_of(puzzle), entries, must_be_complete):
        names = misfit_names(outcomes)
        return Result(Status.WRONG, tuple(notes), puzzle, wrong_cells=names, marked=names, cells_right=share)
    left = outcomes.count(LEFT)
    progress = f"the answer is right so far, with {counted(left, 'cell')} left" if left else COMPLETE
    return Result(Status.UNIQUE, (progress,), puzzle, wrong_cells=(), cells_right=share)


def blanks_missed(outcomes: bytes) -> int:
    return outcomes.count(WRONG) + outcomes.count(LEFT) + outcomes.count(RUBBED_OUT)


def share_right(outcomes: bytes, blanks: int) -> float:
    return (blanks - blanks_missed(outcomes)) / blanks if blanks else 1.0


def misfit_names(outcomes: bytes) -> tuple[str, ...]:
    return tuple(compress(CELL_NAMES, outcomes.translate(MISFITS)))


def faults_in(outcomes: bytes, givens: Cells, entries: Cells, must_be_complete: bool = True) -> list[str]:
    notes = []
    if CHANGED in outcomes or ERASED in outcomes:
        changed, total = outcomes.count(CHANGED), 81 - givens.count(0)
        if changed > MOST_CHANGES_TOLD and 2 * changed > total:
            return [f"the answer belongs to another puzzle: it changes {changed} of the {total} givens"]
        notes = _changes_to_givens(list(compress(range(81), outcomes.translate(ONLY_GIVENS))), givens, entries)
    if WRONG in outcomes:
        notes.insert(0, "the answer does not fit in " + ", ".join(compress(CELL_NAMES, outcomes.translate(ONLY_WRONG))))
    if RUBBED_OUT in outcomes:
        where = ", ".join(name for name, outcome in zip(CELL_NAMES, outcomes, strict=True) if outcome == RUBBED_OUT)
        notes.append(f"the right digit is missing from the pencil marks in {where}")
    if must_be_complete and (LEFT in outcomes or RUBBED_OUT in outcomes):
        unfinished = (
            f"the answer is unfinished, with {counted(outcomes.count(LEFT) + outcomes.count(RUBBED_OUT), 'cell')} left"
        )
        notes.append("the answer is a copy of the puzzle" if entries == givens else unfinished)
    return notes


def _changes_to_givens(cells: list[int], givens: Cells, entries: Cells) -> list[str]:
    if len(cells) > MOST_CHANGES_TOLD:
        return [f"the givens in {', '.join([CELL_NAMES[cell] for cell in cells])} were changed or left out"]
    return [
        f"the given {givens[cell]} in {CELL_NAMES[cell]} was "
        + (f"changed to {entries[cell]}" if entries[cell] else "left out")
        for cell in cells
    ]


def position_after(puzzle: Position, attempt: Position) -> Marks:
    """The puzzle with an attempt's entries made and its eliminations too."""
    cells = bytes(given or entry for given, entry in zip(cells_of(puzzle), cells_of(attempt), strict=True))
    return Marks(cells, tuple(map(and_, candidates_of(puzzle), _allowed(attempt))))


def _allowed(answer: Position) -> list[int]:
    if isinstance(answer, Marks):
        return [BIT[entry] or mask for entry, mask in zip(answer.cells, answer.masks, strict=True)]
    return [BIT[entry] or ALL_DIGITS for entry in answer]


def _misfits(puzzle: Position, answer: Position) -> list[int]:
    """Cells to take out of an answer so that the rest fit some solution; none of them could be put back."""
    cells, allowed, kept = cells_of(puzzle), _allowed(answer), candidates_of(puzzle)
    if _is_solvable(cells, list(map(and_, kept, allowed))):
        return []
    # Those that clash most are tried last, so that they take the blame.
    clashes = [name for conflict in find_conflicts(position_after(puzzle, answer).cells) for name in conflict.cells]
    narrowed = [cell for cell in range(81) if kept[cell] & ~allowed[cell]]
    misfits = []
    for cell in sorted(narrowed, key=lambda cell: clashes.count(CELL_NAMES[cell])):
        before = kept[cell]
        kept[cell] &= allowed[cell]
        if not _is_solvable(cells, kept):
            kept[cell] = before
            misfits.append(cell)
    return sorted(misfits)


def _is_solvable(cells: Cells, masks: list[int]) -> bool:
    return all(masks) and solve_one(Marks(cells, tuple(masks)), first=True).status is Status.SOLVED
