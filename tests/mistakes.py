"""Grids with one mistake of a known kind, made from proper puzzles."""

from itertools import combinations, permutations

import sudoku
from tests import reference
from tests.samples import cell_index

PEERS = [{peer for unit in reference.UNITS if cell in unit for peer in unit} - {cell} for cell in range(81)]


def candidates(grid, cell):
    return sorted(set("123456789") - {grid[peer] for peer in PEERS[cell]})


def mistyped(puzzle, rng):
    """The puzzle with one given changed, and that cell."""
    cell = rng.choice([cell for cell in range(81) if puzzle[cell] != "."])
    return puzzle[:cell] + rng.choice("123456789".replace(puzzle[cell], "")) + puzzle[cell + 1 :], {cell}


def left_out(puzzle, rng):
    """The puzzle without one of its givens, and that cell."""
    cell = rng.choice([cell for cell in range(81) if puzzle[cell] != "."])
    return puzzle[:cell] + "." + puzzle[cell + 1 :], {cell}


def misguessed(puzzle, rng):
    """The puzzle partly solved, with one wrong guess and a few forced moves after it; and its wrong cells."""
    solution, grid = sudoku.to_string(sudoku.solve(puzzle).solution), list(puzzle)
    for step in sudoku.explain(puzzle, int(puzzle.count(".") * rng.uniform(0.15, 0.5))):
        if step.placed:
            grid[cell_index(step.placed.cell)] = str(step.placed.digit)
    options = {cell: candidates(grid, cell) for cell in range(81) if grid[cell] == "."}
    cell = min((cell for cell in options if len(options[cell]) > 1), key=lambda c: (len(options[c]), rng.random()))
    grid[cell] = rng.choice([digit for digit in options[cell] if digit != solution[cell]])
    for _ in range(rng.randint(2, 6)):
        forced = [cell for cell in range(81) if grid[cell] == "." and len(candidates(grid, cell)) == 1]
        if forced:
            cell = max(forced, key=lambda c: (candidates(grid, c)[0] != solution[c], rng.random()))
            grid[cell] = candidates(grid, cell)[0]
    return "".join(grid), {cell for cell in range(81) if grid[cell] not in (".", solution[cell])}


def _cages(killer):
    """The grid and each cage's total and cells, from a line with nothing but `@cage` rules."""
    grid, *rules = killer.split(" @cage ")
    return grid, [(int(total), sorted(map(cell_index, cells))) for total, *cells in map(str.split, rules)]


def _killer(grid, cages):
    named = [(total, " ".join(f"r{cell // 9 + 1}c{cell % 9 + 1}" for cell in sorted(cells))) for total, cells in cages]
    return grid + "".join(f" @cage {total} {cells}" for total, cells in named)


def are_same_killer(one, other):
    (grid, cages), (other_grid, other_cages) = _cages(one), _cages(other)
    return grid == other_grid and sorted(cages) == sorted(other_cages)


def _are_side_by_side(one, other):
    return abs(one // 9 - other // 9) + abs(one % 9 - other % 9) == 1


def total_mistyped(killer, rng):
    """Half the time one digit of a total is any other, and otherwise the total is out by up to 3."""
    grid, cages = _cages(killer)
    index = rng.randrange(len(cages))
    total, cells = cages[index]
    text = str(total)
    keyed = {int(text[:at] + key + text[at + 1 :]) for at in range(len(text)) for key in "0123456789"}
    choices = keyed if rng.random() < 0.5 else set(range(total - 3, total + 4))
    cages[index] = rng.choice(sorted(new for new in choices if 0 < new <= 45 and new != total)), cells
    return _killer(grid, cages)


def totals_swapped(killer, rng):
    """Half the time the two cages touch, and otherwise they are any two."""
    grid, cages = _cages(killer)
    pairs = [(i, j) for i, j in combinations(range(len(cages)), 2) if cages[i][0] != cages[j][0]]
    if rng.random() < 0.5:
        pairs = [(i, j) for i, j in pairs if any(_are_side_by_side(a, b) for a in cages[i][1] for b in cages[j][1])]
    i, j = rng.choice(pairs)
    cages[i], cages[j] = (cages[j][0], cages[i][1]), (cages[i][0], cages[j][1])
    return _killer(grid, cages)


def cell_moved(killer, rng):
    """A cell goes to a cage that it touches, which may leave its own in pieces."""
    grid, cages = _cages(killer)
    moves = [
        (cell, source, target)
        for (_, source), (_, target) in permutations(cages, 2)
        for cell in source
        if len(source) > 1 and len(target) < 9 and any(_are_side_by_side(cell, other) for other in target)
    ]
    cell, source, target = rng.choice(moves)
    source.remove(cell)
    target.append(cell)
    return _killer(grid, cages)


def cells_swapped(killer, rng):
    """Two neighbours have each other's cage, which may leave those in pieces."""
    grid, cages = _cages(killer)
    swaps = [
        (first, one, second, other)
        for (_, one), (_, other) in combinations(cages, 2)
        for first in one
        for second in other
        if _are_side_by_side(first, second)
    ]
    first, one, second, other = rng.choice(swaps)
    one[one.index(first)], other[other.index(second)] = second, first
    return _killer(grid, cages)


def cell_uncaged(killer, rng):
    """A cell is left out of a cage that has others."""
    grid, cages = _cages(killer)
    cell, cells = rng.choice([(cell, cells) for _, cells in cages if len(cells) > 1 for cell in cells])
    cells.remove(cell)
    return _killer(grid, cages)
