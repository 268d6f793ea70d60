"""Adding to what a survey knows. A count only ever includes solutions that are sure to differ from each other."""

from sudoku.kernel.memory import assign, routine
from sudoku.kernel.native import lowest
from sudoku.kernel.variant.layout import GUIDES_KEPT, Counts, Findings, Masks, Search
from sudoku.kernel.variant.vectors import anywhere, load, store

SOLUTION_WORK = 25  # see `Search.work`


@routine
def _keep_guide(findings: Findings, solution: Masks) -> None:
    assign(findings.guides[findings.guide_count % GUIDES_KEPT], solution)
    findings.guide_count += 1


@routine
def _raise_count(findings: Findings, cell: int, digit: int, count: int) -> None:
    findings.counts[cell][digit] = max(findings.counts[cell][digit], min(count, findings.limit))
    findings.seen[cell] |= min(count, 1) << digit
    if count >= findings.limit:
        findings.wanted[cell] &= ~(1 << digit)


@routine
def note_solution(search: Search, findings: Findings, tally: Counts) -> None:
    """Count the solution that is in the search's masks. It must not be in this tally already."""
    if anywhere(load(search.now.masks) & load(findings.seen) == 0):
        _keep_guide(findings, search.now.masks)
    for cell in range(81):
        digit = lowest(search.now.masks[cell])
        tally[cell][digit] += 1
        _raise_count(findings, cell, digit, tally[cell][digit])
    search.work += SOLUTION_WORK


@routine
def merge_findings(findings: Findings, start: Findings, end: Findings) -> int:
    """Add what one search has learnt, in a copy that went from `start` to `end`."""
    store(findings.wanted, load(findings.wanted) & load(end.wanted))
    for cell in range(81):
        for digit in range(9):
            findings.census[cell][digit] += end.census[cell][digit] - start.census[cell][digit]
            _raise_count(findings, cell, digit, max(findings.census[cell][digit], end.counts[cell][digit]))
    for index in range(max(start.guide_count, end.guide_count - GUIDES_KEPT), end.guide_count):
        _keep_guide(findings, end.guides[index % GUIDES_KEPT])
    return 0


@routine
def drop_false_candidates(search: Search, findings: Findings) -> None:
    """A candidate is false if no solution has shown it, and the survey has stopped looking for it."""
    store(search.now.masks, load(search.now.masks) & (load(findings.wanted) | load(findings.seen)))
