"""How often the advice on a miscopied killer shows the true slip, how often it misleads, and how long it takes.

    python -m tests.benchmarks.killer_slips [FILE] [--trials N] [--seed N]

FILE holds proper killers, such as daily.tsv, and its other puzzles are passed over. Without it, killers are generated.
"""

import argparse
import random
import time
from collections import Counter
from pathlib import Path
from statistics import median

import sudoku
from tests.mistakes import are_same_killer, cell_moved, cell_uncaged, cells_swapped, total_mistyped, totals_swapped

SLIPS = (total_mistyped, totals_swapped, cell_moved, cells_swapped, cell_uncaged)
SHOWN = 3  # repairs, in a message
FIRST, LATER = "the true slip is first", "the true slip is shown, but not first"


def two_slips(killer, rng):
    """Hardly ever can one repair undo both, so the right advice is none."""
    first, second = rng.choices(SLIPS, k=2)
    return second(first(killer, rng), rng)


def outcome(result, killer):
    if result.status == "unique":
        return "still proper, so nothing is suspected"
    repairs = [slip for slip in result.slips or () if slip.kind != "clash"]
    are_true = [are_same_killer(slip.puzzle, killer) for slip in repairs[:SHOWN]]
    if not repairs:
        return f"no repair is offered ({result.status})"
    if not any(are_true):
        return "all that are shown mislead"
    return FIRST if are_true[0] else LATER


def measure(mistake, killers, rng):
    outcomes, seconds, clashes, unsolvable = Counter(), [], [], 0
    for killer in killers:
        miscopied, started = mistake(killer, rng), time.process_time()
        result = sudoku.validate(miscopied, jobs=1)
        seconds.append(time.process_time() - started)
        outcomes[outcome(result, killer)] += 1
        unsolvable += result.status in ("unsolvable", "conflict")
        clashes += [size_of(slip.puzzle) for slip in result.slips or () if slip.kind == "clash"]
    shown = (outcomes[FIRST] + outcomes[LATER]) / len(killers)
    print(f"{mistake.__name__}: the true slip is shown for {shown:.1%} of {len(killers)}")
    for name, count in outcomes.most_common():
        print(f"{count:7} {name}")
    print(f"{len(clashes):7} of {unsolvable} with no solution get a clash, of median size {median(clashes):g}")
    print(f"        CPU time: {median(seconds):.2f} s at the median, and {max(seconds):.2f} s at most")


def size_of(puzzle):
    """Its givens and clues."""
    return 81 - puzzle[:81].count(".") + puzzle.count("@")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", nargs="?", type=Path)
    parser.add_argument("--trials", type=int, default=1, metavar="N", help="of each slip in each killer")
    parser.add_argument("--seed", type=int, default=1, metavar="N")
    options = parser.parse_args()
    puzzles = sudoku.read(options.file) if options.file else sudoku.generate(100, rules="killer", seed=options.seed)
    killers = [text for text in puzzles if isinstance(text, str) and text.count("@") == text.count("@cage ")]
    sudoku.validate(killers[0])  # loads the kernel
    for mistake in (*SLIPS, two_slips):
        measure(mistake, killers * options.trials, random.Random(options.seed))


if __name__ == "__main__":
    main()
