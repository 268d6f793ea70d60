"""A random full grid under the rules, by backtracking with singles."""

from sudoku.kernel.making.chance import one_of
from sudoku.kernel.making.layout import Board
from sudoku.kernel.making.singles import clear, place, place_singles
from sudoku.kernel.making.tables import DIGIT, SIZE
from sudoku.kernel.memory import assign, routine

# A search that is not done by then has probably gone wrong early, or has regions that no grid fits.
MOST_GUESSES = 200


@routine
def tightest_cell(board: Board) -> int:
    """The first open cell with the fewest candidates."""
    best, fewest = 0, 10
    for cell in range(81):
        size = 10 if board.now.placed[cell] else SIZE[board.now.candidates[cell]]
        if size < fewest:
            best, fewest = cell, size
    return best


@routine
def fill(board: Board) -> bool:
    """Write the solution. Return whether one was found in time."""
    now, depth = board.now, 0
    clear(board)
    for _ in range(MOST_GUESSES):
        if not now.is_broken:
            guess = board.guesses[depth]
            assign(guess.before, now)
            guess.cell = tightest_cell(board)
            guess.untried = now.candidates[guess.cell]
            depth += 1
        while depth > 0 and not board.guesses[depth - 1].untried:
            depth -= 1
        if depth == 0:
            return False

        guess = board.guesses[depth - 1]
        bit = one_of(board, guess.untried)
        guess.untried ^= bit
        assign(now, guess.before)
        place(board, guess.cell, bit)
        while place_singles(board) and not now.is_broken:
            pass
        if now.open_cells == 0:
            for cell in range(81):
                board.made.solution[cell] = DIGIT[now.placed[cell]]
            return True
    return False
