"""How often the first advice is right, for a mistyped given, a missing one, and a wrong guess of one's own.

python -m tests.benchmarks.diagnosis [FILE...]
"""

import argparse
import random
from collections import Counter
from pathlib import Path

import sudoku
from tests.mistakes import left_out, misguessed, mistyped
from tests.samples import cell_index

TRIALS = 150
SHOWN = 3  # repairs, in a message


def outcome(grid, wrong_cells):
    result = sudoku.validate(grid)
    if result.status == "unique":
        return "still proper"
    kind = "several solutions" if result.status == "multiple" else "no solution"
    if not result.slips:
        return f"{kind}: no repair offered"
    blames = [any(cell_index(change.cell) in wrong_cells for change in slip.changes) for slip in result.slips]
    if blames[0]:
        return f"{kind}: the first repair is of a wrong cell"
    if any(blames[:SHOWN]):
        return f"{kind}: the first misleads, but another that is shown is right"
    return f"{kind}: all that are shown mislead"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--trials", type=int, default=TRIALS, metavar="N", help="for each set")
    options = parser.parse_args()
    sets = [sudoku.generate(options.trials, symmetry=symmetry, seed=2) for symmetry in ("none", "rotate180")]
    sets += [sudoku.read(path).grids[-options.trials :] for path in options.files]
    puzzles, rng = [sudoku.to_string(grid) for grids in sets for grid in grids], random.Random(2)
    for mistake in (mistyped, misguessed, left_out):
        print(f"{mistake.__name__}, in {len(puzzles)} puzzles")
        for name, count in sorted(Counter(outcome(*mistake(puzzle, rng)) for puzzle in puzzles).items()):
            print(f"{count:7} {name}")


if __name__ == "__main__":
    main()
