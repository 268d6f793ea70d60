"""Which digits a hunt tries first: those of its *guide*, which changes at each restart.

The first guide is the wanted candidates, so that one solution shows many of them. If that fails, solutions with the
target are scarce. They are likeliest to lie near a known solution, so later guides are known solutions, at every other
restart with two digits swapped.
"""

from sudoku.kernel.memory import assign, routine
from sudoku.kernel.native import lowest
from sudoku.kernel.tables import SIZE
from sudoku.kernel.variant.layout import GUIDES_KEPT, Findings, Hunt, Search
from sudoku.kernel.variant.vectors import load, sizes, store, total

SOLUTIONS_COMPARED = 64
MOST_LUCK = 3  # a random number below this is added to a solution's fit, so that restarts differ


@routine
def _random_below(hunt: Hunt, bound: int) -> int:
    """Knuth's linear congruential generator."""
    hunt.random = hunt.random * 6364136223846793005 + 1442695040888963407
    return (hunt.random >> 48 & 0xFFFF) * bound >> 16


@routine
def set_guide(search: Search, findings: Findings, hunt: Hunt) -> None:
    """Choose the hunt's guide. The search's masks must hold just what follows from the target."""
    assign(hunt.guide, findings.wanted)
    known = min(findings.guide_count, GUIDES_KEPT)
    if hunt.restarts == 0 or known == 0:
        return
    best = -1
    for _ in range(SOLUTIONS_COMPARED):
        solution = findings.guides[_random_below(hunt, known)]
        guide = load(solution)
        if hunt.restarts % 2 == 0:
            both = solution[hunt.target // 9] ^ 1 << hunt.target % 9
            guide = guide ^ (guide & both != 0) & both
        fit = total(sizes(guide & load(search.now.masks))) + _random_below(hunt, MOST_LUCK)
        if fit > best:
            best = fit
            store(hunt.guide, guide)


@routine
def guided_digit(search: Search, hunt: Hunt, cell: int) -> int:
    """One of a cell's candidates at random, chosen among those in the guide if there are any."""
    digits = search.now.masks[cell] & hunt.guide[cell] or search.now.masks[cell]
    for _ in range(_random_below(hunt, SIZE[digits])):
        digits &= digits - 1
    return lowest(digits)
