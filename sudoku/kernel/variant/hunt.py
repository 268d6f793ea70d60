"""A *hunt* takes a wanted candidate as its *target*, guesses it first, and searches for solutions under that guess.

Each solution shows eighty other candidates too, so some fifty targets settle a loose puzzle. A target with no solution
is ruled out for good. After too many dead ends the hunt restarts on the same target, with more patience and another
guide. It keeps its blame, and whatever it has shown to follow from the target.
"""

from sudoku.kernel.memory import assign, routine
from sudoku.kernel.native import lowest
from sudoku.kernel.variant.choose import NO_CHOICE, choose, choose_among
from sudoku.kernel.variant.digits import REAL_CELLS
from sudoku.kernel.variant.findings import drop_false_candidates, note_solution
from sudoku.kernel.variant.guides import guided_digit, set_guide
from sudoku.kernel.variant.layout import FINISHED, OUT_OF_GUESSES, PAUSED, Findings, Hunt, Search
from sudoku.kernel.variant.probe import probe_next_cell, remember
from sudoku.kernel.variant.propagate import restore
from sudoku.kernel.variant.search import GUESSES_BETWEEN_PROBINGS, make_guess, settle, take_all_back, take_back
from sudoku.kernel.variant.vectors import anywhere, cells_where, greatest, load, sizes, store, union
from sudoku.masks import ALL_DIGITS

FIRST_ALLOWANCE = 30  # dead ends before a restart; the allowance grows by half at each restart
RESTARTS_OF_A_HARD_PUZZLE = 3  # after this many, probing and careful choices repay their cost


@routine
def _has_target(hunt: Hunt) -> bool:
    return hunt.allowance > 0 and hunt.share[hunt.target // 9] >> hunt.target % 9 & 1 == 1


@routine
def _start(search: Search, hunt: Hunt) -> None:
    """Guess the target. If the last target is no longer wanted, choose a new one first."""
    if not _has_target(hunt):
        hunt.target, hunt.restarts, hunt.allowance = choose_among(search, hunt.share), 0, FIRST_ALLOWANCE
    if hunt.found:
        for cell in range(81):
            for digit in range(9):
                hunt.tally[cell][digit] = 0
    hunt.found = hunt.dead_ends = 0
    hunt.needs_guide = True
    make_guess(search, hunt.target // 9, hunt.target % 9)


@routine
def _restart(search: Search, hunt: Hunt) -> None:
    if not hunt.found:  # then whatever was ruled out under the target alone is false wherever the target is true
        if search.depth > 1:
            restore(search, search.stack[1].before)
        assign(search.before_guess, search.stack[0].before.masks)
        remember(search, hunt.target // 9, hunt.target % 9)
    take_all_back(search)
    hunt.restarts += 1
    hunt.all_restarts += 1
    hunt.allowance += hunt.allowance // 2


@routine
def _rule_out_alike(search: Search) -> None:
    """The guess just taken back has no solution, so also remove from its cell any digit that had the same places."""
    guess = search.stack[search.depth]
    masks = load(guess.before.masks)
    differences = masks ^ (masks & 1 << guess.digit != 0)
    search.now.masks[guess.cell] &= union(differences & load(REAL_CELLS[0]))


@routine
def _leave_dead_end(search: Search, findings: Findings, hunt: Hunt) -> None:
    hunt.dead_ends += 1
    if search.depth == 1 and hunt.found:  # all the target's solutions have been counted
        findings.wanted[hunt.target // 9] &= ~(1 << hunt.target % 9)
        take_all_back(search)
        return
    take_back(search)
    if hunt.is_symmetric and not hunt.found:
        _rule_out_alike(search)


@routine
def _probe_if_due(search: Search, hunt: Hunt) -> bool:
    """Probe one cell, or return False."""
    is_due = search.probed_at == 0 or search.guesses - search.probed_at >= GUESSES_BETWEEN_PROBINGS
    if is_due and hunt.all_restarts >= RESTARTS_OF_A_HARD_PUZZLE:
        search.unprobed, search.probed_at = 81, search.guesses
    if not search.unprobed:
        return False
    probe_next_cell(search)
    return True


@routine
def _choose_quickly(search: Search, findings: Findings) -> int:
    """Choose a cell with the fewest digits, preferring cells that have a wanted candidate. Blame is not consulted."""
    masks = load(search.now.masks)
    size = sizes(masks)
    eligible = (size > 1) & (masks & load(findings.wanted) != 0)
    if not anywhere(eligible):
        eligible = size > 1
    tightness = sizes(masks ^ ALL_DIGITS) & eligible
    for cell in cells_where((tightness == greatest(tightness)) & eligible):
        return 9 * cell + lowest(search.now.masks[cell])
    return NO_CHOICE


@routine
def _go_deeper(search: Search, findings: Findings, hunt: Hunt) -> None:
    is_easy = hunt.dead_ends == hunt.restarts == 0 and hunt.all_restarts < RESTARTS_OF_A_HARD_PUZZLE
    guess = _choose_quickly(search, findings) if is_easy else choose(search)
    if guess == NO_CHOICE:
        note_solution(search, findings, hunt.tally)
        hunt.found += 1
        hunt.dead_ends = 0
        search.at_dead_end = True
        return
    if hunt.needs_guide:
        set_guide(search, findings, hunt)
        hunt.needs_guide = False
    cell, digit = guess // 9, guess % 9
    is_any_digit = digit == lowest(search.now.masks[cell])  # any other digit was chosen for having only two places
    make_guess(search, cell, guided_digit(search, hunt, cell) if is_any_digit else digit)


@routine
def advance_hunt(search: Search, findings: Findings, hunt: Hunt, most_work: int, max_guesses: int) -> int:
    """Go on until no candidate in the hunt's share is wanted, or until it is time to return to Python."""
    search.work = 0
    while search.work < most_work:
        if search.at_dead_end and search.depth == 0:  # there is no solution
            store(findings.wanted, load(findings.wanted) & 0)
            return FINISHED
        if search.at_dead_end:
            _leave_dead_end(search, findings, hunt)
        store(hunt.share, load(hunt.share) & load(findings.wanted))
        if not _has_target(hunt):
            take_all_back(search)
        if search.depth == 0:
            drop_false_candidates(search, findings)
        search.at_dead_end = not settle(search)
        if search.at_dead_end:
            continue

        if search.depth == 0:
            store(findings.wanted, load(findings.wanted) & load(search.now.masks))
            store(hunt.share, load(hunt.share) & load(findings.wanted))
            if not union(load(hunt.share)):
                return FINISHED
        if search.guesses >= max_guesses:
            return OUT_OF_GUESSES
        if search.depth == 0:
            if not _probe_if_due(search, hunt):
                _start(search, hunt)
        elif hunt.dead_ends > hunt.allowance:
            _restart(search, hunt)
        else:
            _go_deeper(search, findings, hunt)
    return PAUSED
