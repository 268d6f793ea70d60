"""Grids with one mistake of a known kind, made from proper puzzles."""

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
