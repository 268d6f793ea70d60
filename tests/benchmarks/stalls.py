"""Hunt for grids that stall the search, by hill-climbing on its number of guesses.

    python -m tests.benchmarks.stalls [--seconds N] [--seed N]

The climb starts from permuted copies of the worst grids known. Each round moves,
adds or removes one given in each, and keeps the change if the guesses grow.
"""

import argparse
import random
import time

import numpy as np

import sudoku
from sudoku.kernel.search.run import search
from sudoku.threads import usable_cores
from tests.benchmarks.solving import timed
from tests.samples import CASES, listed, packed, shuffled, table

CLIMBERS, MOST_GIVENS = 128, 22


def grids_of(puzzles):
    return np.frombuffer(packed(puzzles), np.uint8).reshape(-1, 81).copy()


def guesses(grids):
    return np.asarray(search(grids.tobytes(), limit=2, jobs=usable_cores()).guesses)


def show_worst(title, grids, how_many):
    scores = guesses(grids)
    for index in np.argsort(-scores)[:how_many]:
        took = min(timed(lambda i=index: search(grids[i].tobytes(), limit=2))[0] for _ in range(3))
        print(f"{title}: {sudoku.to_string(grids[index])} {scores[index]} guesses, {took * 1000:.1f} ms")


def climb(grids, seconds, rng):
    best, each, end = guesses(grids), np.arange(len(grids)), time.monotonic() + seconds
    while time.monotonic() < end:
        trials, roll = grids.copy(), rng.random(len(grids))
        source = (rng.random(grids.shape) * (grids > 0)).argmax(axis=1)
        digit = np.where(rng.random(len(grids)) < 0.5, grids[each, source], rng.integers(1, 10, len(grids)))
        trials[each, source] *= (roll < 0.15) & ((grids > 0).sum(axis=1) < MOST_GIVENS)
        trials[each, rng.integers(0, 81, len(grids))] = digit * (roll < 0.85)
        scores = guesses(trials)
        # Now and then a climber steps down, to get off a peak that is only luck; the leader never does.
        keep = (scores >= best) | ((scores > 0.7 * best) & (rng.random(len(grids)) < 0.02) & (best < best.max()))
        grids[keep], best[keep] = trials[keep], scores[keep]
    return grids


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng, stalls = random.Random(options.seed), listed(CASES / "stalls.txt")
    show_worst("stalls.txt, permuted", grids_of([shuffled(grid, rng) for grid in stalls * 2000]), 1)
    known = rng.choices([case["puzzle"] for case in table("climbed.tsv")] + stalls, k=CLIMBERS)
    start = grids_of([shuffled(grid, rng) for grid in known])
    show_worst("climbed", climb(start, options.seconds, np.random.default_rng(options.seed)), 5)


if __name__ == "__main__":
    main()
