"""How far the techniques get with variants, how many steps they take, and how long. Every step is checked.

python -m tests.benchmarks.variant_steps FOLDER [SET...]

The folder holds `daily.tsv` and `variants.jsonl`. Times are CPU times on one core, with words for every step.
"""

import argparse
import csv
import json
import time
from pathlib import Path

import numpy as np

import sudoku
from sudoku.grid import CELL_NAMES
from tests.samples import ROOT

SINGLES = ("hidden single", "naked single")
QUICK_HINT = 0.1  # seconds


def sets_in(folder):
    """Each is a list of puzzles, with their solutions."""
    with (folder / "daily.tsv").open() as file:
        daily = list(csv.DictReader(file, delimiter="\t"))
    rows = [row for row in map(json.loads, (folder / "variants.jsonl").read_text().splitlines()) if row["count"] == 1]

    def of_class(name, is_wanted=lambda form: True):
        return [(row["input"], row["solution"]) for row in rows if row["class"] == name and is_wanted(row["form"])]

    return {
        "killers": [(row["puzzle"], row["solution"]) for row in daily if row["kind"] == "killer"],
        "f-puzzles": of_class("hand-set", lambda form: "puzzles" in form),
        "other-hand-set": of_class("hand-set", lambda form: "puzzles" not in form),
        "newspaper": of_class("newspaper"),
        "hard-killers": of_class("hard killer"),
    }


def cpu_time(function, *arguments, **options):
    start = time.process_time()
    result = function(*arguments, **options)
    return time.process_time() - start, result


def check(steps, solution):
    digit_of = dict(zip(CELL_NAMES, map(int, solution), strict=True))
    for step in steps:
        is_wrong = step.placed and digit_of[step.placed.cell] != step.placed.digit
        if is_wrong or any(digit_of[cell] == digit for cell, digit in step.removed):
            raise SystemExit(f"an unsound step: {step.message}")


def measure(puzzles):
    total, lengths, finished, unforced = 0.0, [], 0, 0
    for puzzle, solution in puzzles:
        seconds, steps = cpu_time(sudoku.explain, puzzle)
        check(steps, solution)
        names = [step.technique for step in steps if step.technique not in SINGLES]
        total += seconds
        lengths.append(len(names))
        finished += "reveal" not in names
        unforced += "reveal" not in names and not any("forcing" in name for name in names)
    yield f"of {len(puzzles)}, {finished} need no reveal, and {unforced} no forcing step either"
    yield f"{np.mean(lengths):.1f} steps beyond singles on average; {total:.2f} s in all"
    hints = np.array([cpu_time(sudoku.explain, puzzle, 1)[0] for puzzle, _ in puzzles])
    slow = f"{np.sum(hints > QUICK_HINT)} take over {QUICK_HINT} s"
    yield f"the first hint: {1000 * np.median(hints):.1f} ms at the median, {hints.max():.2f} s at most; {slow}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("sets", nargs="*", default=["killers", "f-puzzles"], metavar="SET")
    options = parser.parse_args()
    sets = sets_in(options.folder)
    sudoku.explain((ROOT / "puzzles" / "killer.txt").read_text())  # so that loading the code is not timed
    for name in options.sets:
        for line in measure(sets[name]):
            print(f"{name}: {line}")


if __name__ == "__main__":
    main()
