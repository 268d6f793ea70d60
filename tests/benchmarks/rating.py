"""How near `rate` comes to known scores, and its time on one core.

    python -m tests.benchmarks.rating [FILE...] [--first N]

Each FILE is tab-separated, with the columns `puzzle` and `er`.
"""

import argparse
from pathlib import Path

import sudoku
from tests.benchmarks.solving import timed
from tests.samples import CASES, PUZZLE, table


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path, default=[CASES / "rated.tsv"])
    parser.add_argument("--first", type=int, metavar="N")
    options = parser.parse_args()
    sudoku.rate(PUZZLE)  # loads the kernels
    for path in options.files:
        cases = table(path.resolve())[: options.first]
        seconds, ratings = timed(lambda c=cases: sudoku.rate_many([case["puzzle"] for case in c], jobs=1))
        errors = abs(ratings.scores - [float(case["er"]) for case in cases])
        accuracy = f"{(errors < 0.05).mean():.1%} exact, {(errors < 0.25).mean():.1%} within 0.2"
        print(f"{path.name}: {len(cases)} puzzles, {accuracy}, {seconds / len(cases) * 1000:.3g} ms a puzzle")


if __name__ == "__main__":
    main()
