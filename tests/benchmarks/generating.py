"""The CPU time that `generate` takes with one job: for classic puzzles, for variants, and for patterns.

    python -m tests.benchmarks.generating [PART...] [--solo PROGRAM] [--patterns FILE]

PROGRAM is Simon Tatham's Solo, which Debian's `sgt-puzzles` installs as /usr/games/sgt-solo.
FILE has a pattern or a puzzle on each line.
"""

import argparse
import os
import random
import statistics
import subprocess
import time
from pathlib import Path

import sudoku
from sudoku.grid import UNITS

PARTS = ["classic", "variants", "patterns"]
GRADES = ["easy", "medium", "hard", "expert"]
# Solo's givens are symmetric unless it is told otherwise, and that halves its work.
SOLO_SETTINGS = {
    ("diagonal", "rotate180"): "3x3xdi",
    ("diagonal", "none"): "3x3xadi",
    ("jigsaw", "rotate180"): "9jdi",
    ("jigsaw", "none"): "9jadi",
    ("killer", "none"): "3x3k",
}
OTHER_RULES = ["windoku", "anti-knight", "killer,diagonal", "killer,jigsaw", "diagonal,windoku", "diagonal,jigsaw"]
RARE_RULES = ["windoku,anti-knight", "windoku,jigsaw", "diagonal,anti-knight", "anti-knight,jigsaw"]


def seconds_each(number, **order):
    started = time.process_time()
    sudoku.generate(number, seed=1, jobs=1, **order)
    return (time.process_time() - started) / number


def solo_seconds_each(program, settings, number):
    before = os.times()
    subprocess.run([program, "--generate", str(number), f"{settings}#1"], stdout=subprocess.DEVNULL, check=True)
    after = os.times()
    return (after.children_user + after.children_system - before.children_user - before.children_system) / number


def classic():
    sudoku.generate(20, grade="expert")  # loads the kernels
    print(f"ungraded: {seconds_each(10_000) * 1000:.3f} ms a puzzle")
    for grade in GRADES:
        print(f"{grade}: {seconds_each(600, grade=grade) * 1000:.2f} ms a puzzle")


def variants(solo):
    sudoku.generate(rules="jigsaw", jobs=1)  # loads the kernels
    for (rules, symmetry), settings in SOLO_SETTINGS.items():
        ours = seconds_each(1000, rules=rules, symmetry=symmetry)
        line = f"{rules}, symmetry {symmetry}: {ours * 1000:.2f} ms a puzzle"
        if solo:
            theirs = solo_seconds_each(solo, settings, 200)
            line += f"; Solo's {settings}: {theirs * 1000:.3g} ms ({theirs / ours:.1f}x)"
        print(line)
    for rules in OTHER_RULES + RARE_RULES:
        print(f"{rules}: {seconds_each(50 if rules in RARE_RULES else 300, rules=rules) * 1000:.2f} ms a puzzle")
    for rules in ("diagonal", "jigsaw", "killer"):
        times = {grade: seconds_each(10 if grade == "expert" else 30, rules=rules, grade=grade) for grade in GRADES}
        print(f"{rules}, in ms a puzzle: " + ", ".join(f"{grade} {each * 1000:.1f}" for grade, each in times.items()))


def symmetric_patterns(clues, number):
    """Drawn at random, with one to four clues in each unit. Nothing says that each has a puzzle."""
    rng, patterns = random.Random(1), []
    while len(patterns) < number:
        cells = {cell for half in rng.sample(range(40), clues // 2) for cell in (half, 80 - half)}
        if all(1 <= len(cells.intersection(unit)) <= 4 for unit in UNITS):
            patterns.append("".join("x" if cell in cells else "." for cell in range(81)))
    return patterns


def time_patterns(name, masks):
    times, given_up = [], 0
    for mask in masks:
        try:
            times.append(seconds_each(1, pattern=mask))
        except sudoku.PuzzleError:
            given_up += 1
    spread = f"median {statistics.median(times):.3f} s, slowest {max(times):.3f} s" if times else "no times"
    print(f"{name}: {len(times)} found and {given_up} not; to the first puzzle, {spread}")


def patterns(path):
    sudoku.generate()
    if path:
        time_patterns(path.name, path.read_text().split())
        return
    ours = []
    for symmetry in ("rotate180", "rotate90", "mirror", "flip", "diagonal"):
        ours += sudoku.to_strings(sudoku.generate(40, clues=24, symmetry=symmetry, seed=1, jobs=1))
    time_patterns("our symmetric puzzles of 24 clues", ours)
    time_patterns("random symmetric patterns of 20 clues", symmetric_patterns(20, 40))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"some of {', '.join(PARTS)}")
    parser.add_argument("--solo", metavar="PROGRAM")
    parser.add_argument("--patterns", type=Path, metavar="FILE")
    options = parser.parse_args()
    parts = options.parts or PARTS
    if "classic" in parts:
        classic()
    if "variants" in parts:
        variants(options.solo)
    if "patterns" in parts:
        patterns(options.patterns)


if __name__ == "__main__":
    main()
