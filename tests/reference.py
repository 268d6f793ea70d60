"""A plain solver and checks that share no code with the product. Grids are strings in dot notation."""

from itertools import islice

UNITS = (
    [[9 * r + c for c in range(9)] for r in range(9)]
    + [[9 * r + c for r in range(9)] for c in range(9)]
    + [[9 * (r + i) + c + j for i in range(3) for j in range(3)] for r in (0, 3, 6) for c in (0, 3, 6)]
)
# Exact cover: to put a digit in a cell meets that cell's need, and three units' need of the digit.
# A need is made of ints, so that a set of needs has the same order in every run.
NEEDS = {
    (cell, digit): [cell] + [(u, int(digit)) for u, unit in enumerate(UNITS) if cell in unit]
    for cell in range(81)
    for digit in "123456789"
}
WAYS = {}
for _choice, _needs in NEEDS.items():
    for _need in _needs:
        WAYS.setdefault(_need, set()).add(_choice)
RIVALS = {choice: set().union(*(WAYS[need] for need in needs)) for choice, needs in NEEDS.items()}


def has_conflict(grid):
    filled = ([grid[cell] for cell in unit if grid[cell] != "."] for unit in UNITS)
    return any(len(digits) != len(set(digits)) for digits in filled)


def is_solution(puzzle, grid):
    return (
        len(grid) == 81
        and all(sorted(grid[cell] for cell in unit) == list("123456789") for unit in UNITS)
        and all(given in (".", digit) for given, digit in zip(puzzle, grid, strict=True))
    )


def _search(made, choices, needs):
    if not needs:
        yield "".join(digit for _, digit in sorted(made))
        return
    fewest = None
    for need in needs:
        ways = WAYS[need] & choices
        if fewest is None or len(ways) < len(fewest):
            fewest = ways
            if len(ways) < 2:
                break
    for choice in sorted(fewest):
        yield from _search([*made, choice], choices - RIVALS[choice], needs.difference(NEEDS[choice]))


def solutions(puzzle, limit=2):
    if has_conflict(puzzle):
        return []
    givens = [(cell, digit) for cell, digit in enumerate(puzzle) if digit != "."]
    choices = set(NEEDS).difference(*(RIVALS[given] for given in givens))
    needs = set(WAYS).difference(*(NEEDS[given] for given in givens))
    return list(islice(_search(givens, choices, needs), limit))


def solutions_within(groups, limit=2):
    """For pencil marks: 81 strings, each the digits that a cell may take."""
    choices = {(cell, digit) for cell, group in enumerate(groups) for digit in group}
    return list(islice(_search([], choices, set(WAYS)), limit))


def status(puzzle):
    return "conflict" if has_conflict(puzzle) else ("unsolvable", "unique", "multiple")[len(solutions(puzzle))]
