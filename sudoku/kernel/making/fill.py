"""A random full grid under the rules, by backtracking with singles."""

from sudoku.kernel.making.chance import one_of
from sudoku.kernel.making.layout import Workshop
from sudoku.kernel.making.singles import clear, place, place_singles
from sudoku.kernel.making.tables import DIGIT
from sudoku.kernel.memory import assign, routine
from sudoku.kernel.tables import SIZE

# A search that is not done by then has probably gone wrong early, or has regions that no grid fits.
MOST_GUESSES = 200


@routine
def tightest_cell(shop: Workshop) -> int:
    """The first open cell with the fewest candidates."""
    best, fewest = 0, 10
    for cell in range(81):
        size = 10 if shop.now.placed[cell] else SIZE[shop.now.candidates[cell]]
        if size < fewest:
            best, fewest = cell, size
    return best


@routine
def fill(shop: Workshop) -> bool:
    """Write the solution. Return whether one was found in time."""
    now, depth = shop.now, 0
    clear(shop)
    for _ in range(MOST_GUESSES):
        if not now.is_broken:
            guess = shop.guesses[depth]
            assign(guess.before, now)
            guess.cell = tightest_cell(shop)
            guess.untried = now.candidates[guess.cell]
            depth += 1
        while depth > 0 and not shop.guesses[depth - 1].untried:
            depth -= 1
        if depth == 0:
            return False

        guess = shop.guesses[depth - 1]
        bit = one_of(shop, guess.untried)
        guess.untried ^= bit
        assign(now, guess.before)
        place(shop, guess.cell, bit)
        while place_singles(shop) and not now.is_broken:
            pass
        if now.open_cells == 0:
            for cell in range(81):
                shop.made.solution[cell] = DIGIT[now.placed[cell]]
            return True
    return False
