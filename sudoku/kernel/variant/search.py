"""Backtracking: guess a digit and propagate. At a dead end, take the last guess back and rule its digit out."""

from sudoku.kernel.memory import assign, routine
from sudoku.kernel.native import lowest
from sudoku.kernel.variant.choose import NO_CHOICE, choose, lay_blame, note_breadth
from sudoku.kernel.variant.layout import FINISHED, KEPT_SOLUTIONS, OUT_OF_GUESSES, PAUSED, Search
from sudoku.kernel.variant.probe import probe_next_cell
from sudoku.kernel.variant.propagate import propagate, restore

WORK_PER_CALL = 400_000  # a few milliseconds
# Probing takes as long as a few hundred guesses.
GUESSES_BEFORE_PROBING, GUESSES_BETWEEN_PROBINGS = 500, 30_000


@routine
def make_guess(search: Search, cell: int, digit: int) -> None:
    guess = search.stack[search.depth]
    assign(guess.before, search.now)
    assign(search.before_guess, search.now.masks)
    guess.cell, guess.digit = cell, digit
    search.now.masks[cell] = 1 << digit
    search.depth += 1
    search.guesses += 1
    search.just_guessed = True


@routine
def take_back(search: Search) -> None:
    search.depth -= 1
    guess = search.stack[search.depth]
    restore(search, guess.before)
    search.now.masks[guess.cell] &= ~(1 << guess.digit)


@routine
def take_all_back(search: Search) -> int:
    """Go back to the position before the first guess, and rule nothing out."""
    if search.depth > 0:
        restore(search, search.stack[0].before)
        search.depth = search.just_guessed = search.at_dead_end = 0
    return 0


@routine
def settle(search: Search) -> bool:
    """Propagate, and learn from how that went."""
    alive = propagate(search)
    if search.just_guessed:
        guess = search.stack[search.depth - 1]
        note_breadth(search, guess.cell, guess.digit, alive)
        search.just_guessed = False
    if not alive:
        lay_blame(search)
    return alive


@routine
def _keep_solution(search: Search) -> None:
    for cell in range(81):
        search.solutions[search.kept][cell] = lowest(search.now.masks[cell]) + 1
    search.kept += 1


@routine
def plan_probing(search: Search) -> None:
    """A long search probes now and then, when no guess stands.

    For the first time it takes back all its guesses, unless it would then count a solution twice.
    """
    is_first = search.probed_at == 0
    if search.guesses - search.probed_at < (GUESSES_BEFORE_PROBING if is_first else GUESSES_BETWEEN_PROBINGS):
        return
    if is_first and search.found == 0:
        take_all_back(search)
    if search.depth == 0:
        search.unprobed, search.probed_at = 81, search.guesses


@routine
def advance(search: Search, limit: int, max_guesses: int, keep: int) -> int:
    """Search on until there is something to tell Python. Solutions are counted up to `limit`, and kept if asked."""
    search.work = search.kept = 0
    while search.work < WORK_PER_CALL and search.kept < KEPT_SOLUTIONS:
        if search.at_dead_end:
            if search.depth == 0:
                return FINISHED
            take_back(search)
        search.at_dead_end = not settle(search)
        if search.at_dead_end:
            continue

        plan_probing(search)
        if search.unprobed:
            probe_next_cell(search)
            continue

        choice = choose(search)
        if choice == NO_CHOICE:
            if keep:
                _keep_solution(search)
            search.found += 1
            if search.found == limit:
                return FINISHED
            search.at_dead_end = True
        elif search.guesses == max_guesses:
            return OUT_OF_GUESSES
        else:
            make_guess(search, choice // 9, choice % 9)
    return PAUSED
