"""Colouring: linked cells take two colours in turn, so that one colour is true and the other is false."""

from numba import int64

from sudoku.kernel.logic.board import draft, drop, involve, note, sees
from sudoku.kernel.logic.layout import Board, Deduction, Geometry
from sudoku.kernel.memory import bits, routine
from sudoku.kernel.native import scratch
from sudoku.kernel.tables import SIZE
from sudoku.terms import FIRST_COLOUR, HELD, OTHER_HELD, SECOND_COLOUR, WRAP

FEWEST_CELLS = 4  # fewer are a simpler pattern


@routine
def _has(pattern: Deduction, cell: int) -> bool:
    found = False
    for i in range(pattern.size):
        found |= pattern.cells[i] == cell
    return found


@routine
def _sees_colour(geometry: Geometry, pattern: Deduction, cell: int, colour: int) -> bool:
    found = False
    for i in range(pattern.size):
        found |= pattern.roles[i] == colour and sees(geometry, cell, pattern.cells[i])
    return found


@routine
def _drop_seeing_both(board: Board, pattern: Deduction, one: int, other: int) -> None:
    geometry = board.now.geometry
    for cell in range(81):
        is_outside = board.now.masks[cell] & pattern.digits and not _has(pattern, cell)
        if is_outside and _sees_colour(geometry, pattern, cell, one) and _sees_colour(geometry, pattern, cell, other):
            drop(board, cell, pattern.digits)


@routine
def _colour_from(board: Board, pattern: Deduction, start: int, digit: int) -> None:
    """Where a unit has two places for the digit, exactly one is true, so they get different colours."""
    geometry = board.now.geometry
    involve(pattern, start, FIRST_COLOUR)
    done = 0
    while done < pattern.size:
        colour = SECOND_COLOUR if pattern.roles[done] == FIRST_COLOUR else FIRST_COLOUR
        for nth in range(geometry.unit_counts[pattern.cells[done]]):
            unit = geometry.units_of[pattern.cells[done]][nth]
            places = board.now.places[unit][digit]
            for position in bits(places):
                if SIZE[places] == 2 and not _has(pattern, geometry.units[unit][position]):
                    involve(pattern, geometry.units[unit][position], colour)
                    pattern.units |= 1 << unit
        done += 1


@routine
def _drop_clashing_colour(board: Board, pattern: Deduction) -> bool:
    """A colour that has two cells in one unit is the false one. Return whether there is such a colour."""
    geometry = board.now.geometry
    for i in range(pattern.size):
        if _sees_colour(geometry, pattern, pattern.cells[i], pattern.roles[i]):
            pattern.subtype = WRAP
            for j in range(pattern.size):
                if pattern.roles[j] == pattern.roles[i]:
                    drop(board, pattern.cells[j], pattern.digits)
            return True
    return False


@routine
def simple_colouring(board: Board, technique: int) -> None:
    """One colour holds the digit in all its cells, so a cell that sees both colours does not."""
    coloured = scratch(int64, 81)  # for each cell, a mask of the digits for which it has had a colour
    for cell in range(81):
        coloured[cell] = 0
    for cell in range(81):
        for digit in bits(board.now.masks[cell] & ~coloured[cell]):
            pattern = draft(board, technique, 1 << digit, 0)
            _colour_from(board, pattern, cell, digit)
            for i in range(pattern.size):
                coloured[pattern.cells[i]] |= 1 << digit
            if pattern.size < FEWEST_CELLS:
                continue
            if not _drop_clashing_colour(board, pattern):
                _drop_seeing_both(board, pattern, FIRST_COLOUR, SECOND_COLOUR)
            if note(board):
                return


@routine
def remote_pairs(board: Board, technique: int) -> None:
    """Cells with the same two candidates alternate along a chain of peers.

    A cell that sees one cell of each colour therefore has neither digit.
    """
    geometry = board.now.geometry
    masks = board.now.masks
    for start in range(81):
        if SIZE[masks[start]] != 2:
            continue
        pattern, done, first = draft(board, technique, masks[start], 0), 0, start
        involve(pattern, start, HELD)
        while done < pattern.size:
            for p in range(geometry.peer_counts[pattern.cells[done]]):
                peer = geometry.peers[pattern.cells[done]][p]
                if masks[peer] == masks[start] and not _has(pattern, peer):
                    involve(pattern, peer, OTHER_HELD if pattern.roles[done] == HELD else HELD)
                    first = min(first, peer)
            done += 1
        if pattern.size >= FEWEST_CELLS and first == start:
            _drop_seeing_both(board, pattern, HELD, OTHER_HELD)
            if note(board):
                return
