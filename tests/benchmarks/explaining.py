"""How long explanations are, how often they need a forcing chain, and how long a hint takes.

python -m tests.benchmarks.explaining [FILE...] [--every N]
"""

import argparse
from pathlib import Path

import numpy as np

import sudoku
from tests.benchmarks.solving import load, timed
from tests.samples import ROOT


def measure(puzzles):
    lengths, hints, forced = [], [], 0
    for puzzle in puzzles:
        path = [step for step in sudoku.explain(puzzle) if "single" not in step.technique]
        lengths.append(len(path))
        forced += any("forcing" in step.technique for step in path)
        hints += [timed(lambda grid=step.grid: sudoku.explain(grid, 1))[0] * 1000 for step in path[:1]]
    yield f"{forced} of {len(puzzles)} need a forcing chain; {np.mean(lengths):.1f} steps beyond singles"
    yield f"a hint where singles run out: {np.median(hints):.1f} ms at the median, {max(hints):.0f} ms at most"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path, default=[ROOT / "puzzles" / "expert.txt"])
    parser.add_argument("--every", type=int, default=1, metavar="N")
    options = parser.parse_args()
    for path in options.files:
        for line in measure(load(path)[:: options.every]):
            print(f"{path.name}: {line}")


if __name__ == "__main__":
    main()
