"""The *census* goes once through all the solutions, but passes over each position that holds no wanted candidate.

Where solutions are few, the census settles every candidate with one search, while hunts need a search for each target.
"""

from sudoku.kernel.memory import routine
from sudoku.kernel.variant.choose import NO_CHOICE, choose, choose_among
from sudoku.kernel.variant.findings import drop_false_candidates, note_solution
from sudoku.kernel.variant.layout import FINISHED, PAUSED, Findings, Search
from sudoku.kernel.variant.probe import probe_next_cell
from sudoku.kernel.variant.search import make_guess, plan_probing, settle, take_back
from sudoku.kernel.variant.vectors import anywhere, load, sizes, total

FEW_WANTED = 40


@routine
def _choose(search: Search, findings: Findings) -> int:
    """Choose the next guess. If few candidates are wanted and none of them is placed, guess one of those.

    Once they are all ruled out, the rest of the position is passed over.
    """
    masks = load(search.now.masks)
    wanted = masks & load(findings.wanted)
    if search.found and total(sizes(wanted)) <= FEW_WANTED and not anywhere(wanted == masks):
        return choose_among(search, findings.wanted)
    return choose(search)


@routine
def advance_census(search: Search, findings: Findings, most_work: int) -> int:
    """Go on until this branch of the census has ended, or it is time to return to Python."""
    search.work = 0
    while search.work < most_work:
        if search.at_dead_end:
            if search.depth == 0:
                return FINISHED
            take_back(search)
            drop_false_candidates(search, findings)
        search.at_dead_end = not (settle(search) and anywhere(load(search.now.masks) & load(findings.wanted)))
        if search.at_dead_end:
            continue

        plan_probing(search)
        if search.unprobed:
            probe_next_cell(search)
            continue

        choice = _choose(search, findings)
        if choice == NO_CHOICE:
            note_solution(search, findings, findings.census)
            search.found += 1
            search.at_dead_end = True
        else:
            make_guess(search, choice // 9, choice % 9)
    return PAUSED
