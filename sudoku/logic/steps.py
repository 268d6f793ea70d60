"""Applying the techniques to a proper puzzle, simplest first."""

from collections.abc import Iterator
from typing import NamedTuple

from sudoku.grid import CELL_NAMES, Cells
from sudoku.logic.board import BITS, Board, Deduction
from sudoku.logic.techniques import TECHNIQUES, Technique, listed, names, numbers
from sudoku.result import Change, Grade, Rating

Move = tuple[Technique, Deduction]


class Step(NamedTuple):
    """One step of an explanation. It places a digit or removes candidates."""

    technique: str
    message: str
    cells: tuple[str, ...]  # those that the step rests on
    placed: Change | None
    removed: tuple[Change, ...]
    candidates: dict[str, list[int]]  # of the cells that it rests on or changes, before it


def rate_cells(cells: Cells, ceiling: Grade = Grade.EXPERT) -> Rating:
    """The grade and hardest technique. A puzzle that needs more than `ceiling` allows is rated expert."""
    allowed = [technique for technique in TECHNIQUES if technique.grade.rank <= ceiling.rank]
    board, hardest = Board(cells), -1
    while 0 in board.cells:
        # The order of one technique's deductions changes nothing, so all are applied at once.
        for rank, technique in enumerate(allowed):
            deduction = None
            for deduction in technique.find(board):
                board.apply(deduction)
            if deduction:
                hardest = max(hardest, rank)
                break
        else:
            return Rating(Grade.EXPERT, None)
    return Rating(allowed[hardest].grade, allowed[hardest].name) if hardest >= 0 else Rating(Grade.EASY, None)


def explain_cells(cells: Cells, solution: Cells, digits: int | None = None) -> Iterator[Step]:
    """The steps that place the next so many digits, or all of them."""
    board = Board(cells)
    for _ in range(cells.count(0))[:digits]:
        moves = _moves_to_next_digit(board.copy())
        if moves and moves[-1][1].digit:
            moves = _without_detours(board, moves)
        for technique, deduction in moves:
            yield _take(board, technique.name, deduction)
        if not (moves and moves[-1][1].digit):
            cell = min((cell for cell in range(81) if board.masks[cell]), key=lambda c: board.masks[c].bit_count())
            reason = "no technique applies, and this cell is revealed from the solution"
            yield _take(board, "reveal", Deduction(reason, (cell,), solution[cell]))


def _moves_to_next_digit(board: Board) -> list[Move]:
    """The simplest move, again and again, until one places a digit or there is none."""
    moves: list[Move] = []
    while move := next(((technique, found) for technique in TECHNIQUES for found in technique.find(board)), None):
        moves.append(move)
        if move[1].digit:
            break
        board.apply(move[1])
    return moves


def _without_detours(board: Board, moves: list[Move]) -> list[Move]:
    """Drop the moves that the last one does not need."""
    while True:
        shorter = (_replay(board.copy(), moves[:skip] + moves[skip + 1 :]) for skip in reversed(range(len(moves) - 1)))
        if not (fewer := next(filter(None, shorter), None)):
            return moves
        moves = fewer


def _replay(board: Board, moves: list[Move]) -> list[Move] | None:
    """The same patterns found afresh on `board`, or None if one is not there."""
    replayed = []
    for technique, before in moves:
        again = next((found for found in technique.find(board) if found[:3] == before[:3]), None)
        if not again:
            return None
        board.apply(again)
        replayed.append((technique, again))
    return replayed


def _take(board: Board, technique: str, deduction: Deduction) -> Step:
    """Apply a deduction and put it in words."""
    reason, cells, digit, removals = deduction
    touched = dict.fromkeys([*cells, *(cell for cell, _ in removals)])
    candidates = {CELL_NAMES[cell]: [i + 1 for i in BITS[board.masks[cell]]] for cell in touched}
    board.apply(deduction)

    alike: dict[int, list[int]] = {}
    for cell, mask in removals:
        alike.setdefault(mask, []).append(cell)
    if digit:
        outcome = f"{CELL_NAMES[cells[0]]} is {digit}"
    else:
        outcome = "remove " + listed(
            (f"{numbers(mask)} from {names(group)}" for mask, group in alike.items()), "and also"
        )
    return Step(
        technique,
        f"{technique[0].upper()}{technique[1:]}: {reason}, so {outcome}.",
        tuple(CELL_NAMES[cell] for cell in cells),
        Change(CELL_NAMES[cells[0]], digit) if digit else None,
        tuple(Change(CELL_NAMES[cell], i + 1) for cell, mask in removals for i in BITS[mask]),
        candidates,
    )
