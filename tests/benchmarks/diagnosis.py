"""How often the first advice is right, for a mistyped given and for a wrong guess of one's own.

python -m tests.benchmarks.diagnosis [FILE...]
"""

import argparse
import random
from collections import Counter

import sudoku
from tests.benchmarks.solving import load
from tests.mistakes import misguessed, mistyped
from tests.samples import cell_index

TRIALS = 150  # for each set


def outcome(grid, wrong_cells):
    result = sudoku.validate(grid)
    if result.status not in ("conflict", "unsolvable"):
        return "still has a solution"
    if not result.slips:
        return "points to --answer"
    is_right = any(cell_index(change.cell) in wrong_cells for change in result.slips[0].changes)
    return "blames a wrong cell" if is_right else "blames only right cells"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*")
    sets = [sudoku.generate(TRIALS, symmetry=symmetry, seed=2) for symmetry in ("none", "rotate180")]
    sets += [load(path)[-TRIALS:] for path in parser.parse_args().files]
    puzzles, rng = [sudoku.to_string(grid) for grids in sets for grid in grids], random.Random(2)
    for mistake in (mistyped, misguessed):
        print(mistake.__name__, dict(Counter(outcome(*mistake(puzzle, rng)) for puzzle in puzzles)))


if __name__ == "__main__":
    main()
