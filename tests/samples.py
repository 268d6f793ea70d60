"""Grids for tests, and ways to vary them."""

import csv
from pathlib import Path

from tests import reference

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"

PUZZLE = "1.4.5...8.2.....4..8..6....54.9..3....1....69.6..2....3...97.1.......8.3...4....2"
SOLUTION = "174253698623789145985164237548976321231548769769321584352897416497612853816435972"
OTHER = "....5..938...........6....4.9...6.2851.3..96.6..4.......82.5....3....1.....9...5."
OTHER_SOLUTION = "476158293829743615351629784793516428514382967682497531168275349935864172247931856"
BOXED = "2..5...3.1...93.8..35.......4.21...6...6.5...6...78.5.......41..5.43...8.1...7..2"  # puzzles/boxed.txt
MULTIPLE = "6.7.31.4.1..27...............391.....5........2.6.48.3.4....38........9....8.6.7."  # 15 solutions
CONFLICT = "...........................4.......4............................................."
UNSOLVABLE = ".123456789......................................................................."
EMPTY = "." * 81


def table(name):
    return list(csv.DictReader((CASES / name).read_text().splitlines(), delimiter="\t"))


def listed(path):
    return [line for line in path.read_text().splitlines() if not line.startswith("#")]


def samples(grade):
    return listed(ROOT / "puzzles" / f"{grade}.txt")


def cell_index(name):
    return 9 * (int(name[1]) - 1) + int(name[3]) - 1


def changed(grid, **cells):
    """`grid` with some cells replaced: `changed(grid, r1c2=".")`."""
    characters = list(grid)
    for name, value in cells.items():
        characters[cell_index(name)] = str(value or ".")
    return "".join(characters)


def packed(puzzles):
    """Puzzles as the kernel takes them."""
    return bytes(int(character) for puzzle in puzzles for character in puzzle.replace(".", "0"))


def shuffled(grid, rng):
    """An equivalent grid: bands, rows, stacks, columns and digits permuted, and perhaps transposed."""
    rows, columns = ([3 * b + i for b in rng.sample(range(3), 3) for i in rng.sample(range(3), 3)] for _ in "rc")
    down, across = rng.choice([(9, 1), (1, 9)])
    digits = str.maketrans("123456789", "".join(rng.sample("123456789", 9)))
    return "".join(grid[down * row + across * column] for row in rows for column in columns).translate(digits)


def random_grid(rng):
    """A grid of any status: a known puzzle or solution with a few cells emptied or overwritten."""
    grid = list(shuffled(rng.choice([PUZZLE, OTHER, SOLUTION]), rng))
    for cell in rng.sample(range(81), rng.choice([0, 0, 3, 45] if "." not in grid else [0, 0, 5])):
        grid[cell] = "."
    for _ in range(rng.choice([0, 0, 4])):
        trial = grid[:]
        trial[rng.randrange(81)] = rng.choice("123456789")
        if not reference.has_conflict(trial) or rng.random() < 0.1:
            grid = trial
    return "".join(grid)
