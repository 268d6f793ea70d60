"""The CPU time of `sudoku.solve` on one core, warm, from a variant in ISS's form to the verdict.

    python -m tests.benchmarks.variants FILE [--peer COMMAND] [--turned] [--slowest N]

FILE has a JSON object on each line, with the keys `name`, `class`, `iss`, `count` and `solution`. A line with only
`name` and `input` is a puzzle whose answer is not known. Every solution is also held to the plain checks.

A puzzle that is known to be improper goes to `solve_many`, since `solve` would go on to look for what is wrong with it.

The peer reads one string on each line, and answers each with a line of three numbers: its solutions up to
two, its guesses, and its seconds. Each solver's time for a puzzle is the least of its rounds.

With --turned, our figures are the mean over each puzzle's eight reflections and rotations. These have the same
difficulty but other luck. That time leaves out reading the string.
"""

import argparse
import json
import shlex
import subprocess
import time
from collections import defaultdict
from functools import cache
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import sudoku
from sudoku.engine.solving.variant import find_solutions
from sudoku.grid import cells_to_string
from sudoku.puzzle import Puzzle
from sudoku.variants.formats import read_variant
from sudoku.variants.judge import broken_rules
from sudoku.variants.rule import ForeignPuzzle, Rule

_FLIPS = [
    [9 * row + column for row in rows for column in columns]
    for rows in (range(9), range(8, -1, -1))
    for columns in (range(9), range(8, -1, -1))
]
TURNS = _FLIPS + [[cell % 9 * 9 + cell // 9 for cell in flip] for flip in _FLIPS]  # where each cell goes
UNTURNABLE = {"row-index", "column-index", "box-index"}


class Timing(NamedTuple):
    seconds: float
    guesses: float


def turned(variant, turn):
    if any(rule.kind in UNTURNABLE for rule in variant.rules):
        return variant
    sources = [turn.index(cell) for cell in range(81)]
    swapped = {"diagonal up": "diagonal down", "diagonal down": "diagonal up"} if turn[0] in (8, 72) else {}
    rules = []
    for kind, numbers, cells in variant.rules:
        if kind == "regions":
            numbers = tuple(numbers[cell] for cell in sources)
        rules.append(Rule(swapped.get(kind, kind), numbers, tuple(turn[cell] for cell in cells)))
    return ForeignPuzzle(bytes(variant.givens[cell] for cell in sources), tuple(rules))


def check(puzzle, variant, outcome):
    assert not outcome.undecided, f"{puzzle['name']} is undecided"
    assert outcome.found == min(puzzle.get("count", outcome.found), 2), puzzle["name"]
    for solution in outcome.solutions:
        assert broken_rules(solution, variant.rules) == [], puzzle["name"]
        assert all(given in (0, digit) for given, digit in zip(variant.givens, solution, strict=True)), puzzle["name"]


def text_of(puzzle):
    return puzzle.get("iss") or puzzle["input"]


@cache
def guesses_for(text):
    variant = read_variant(text)
    return find_solutions(Puzzle(variant.givens).starting_masks, variant.rules).guesses


def time_ours(puzzle):
    start, text = time.process_time(), text_of(puzzle)
    result = sudoku.solve(text, jobs=1) if puzzle.get("count", 1) == 1 else sudoku.solve_many([text], jobs=1)[0]
    seconds = time.process_time() - start
    expected = {0: ("unsolvable", "conflict"), 1: ("unique",), None: ("unique", "multiple", "unsolvable")}
    assert result.status in expected.get(puzzle.get("count"), ("multiple",)), puzzle["name"]
    if result.solution_cells:
        assert broken_rules(result.solution_cells, result.puzzle.rules) == [], puzzle["name"]
    if puzzle.get("count") == 1:
        assert cells_to_string(result.solution_cells) == puzzle["solution"], puzzle["name"]
    return Timing(seconds, guesses_for(text_of(puzzle)))


def time_ours_turned(puzzle):
    timings = []
    for turn in TURNS:
        variant = turned(read_variant(text_of(puzzle)), turn)
        start = time.process_time()
        outcome = find_solutions(Puzzle(variant.givens).starting_masks, variant.rules)
        timings.append(Timing(time.process_time() - start, outcome.guesses))
        check(puzzle, variant, outcome)
    return Timing(*map(mean, zip(*timings, strict=True)))


def time_peer(peer, puzzle):
    print(text_of(puzzle).replace("\n", ""), file=peer.stdin, flush=True)
    found, guesses, seconds = peer.stdout.readline().split()
    assert int(found) == min(puzzle.get("count", int(found)), 2), puzzle["name"]
    return Timing(float(seconds), int(guesses))


def best_of_rounds(measure, puzzles, rounds):
    timings = [[measure(puzzle) for puzzle in puzzles] for _ in range(rounds)]
    return [min(tries) for tries in zip(*timings, strict=True)]


def figures(timings):
    """The median and the total in milliseconds, and the guesses."""
    times = [1000 * timing.seconds for timing in timings]
    return median(times), sum(times), sum(timing.guesses for timing in timings)


def print_table(puzzles, ours, theirs):
    classes = defaultdict(list)
    for index, puzzle in enumerate(puzzles):
        classes[puzzle.get("class", puzzle["name"])].append(index)
    heads = ["Class", "Puzzles", "Median, ms", "Total, ms", "Guesses"]
    if theirs:
        heads += ["Peer's median", "Peer's total", "Peer's guesses", "Speed, median", "Speed, total"]
    print("|", " | ".join(heads), "|\n" + "|---" * len(heads) + "|")
    for name, indexes in classes.items():
        middle, total, guesses = figures([ours[index] for index in indexes])
        row = f"| {name} | {len(indexes)} | {middle:,.2f} | {total:,.0f} | {guesses:,.0f} |"
        if theirs:
            their_middle, their_total, their_guesses = figures([theirs[index] for index in indexes])
            row += f" {their_middle:,.2f} | {their_total:,.0f} | {their_guesses:,} |"
            row += f" {their_middle / middle:.1f} | {their_total / total:.1f} |"
        print(row)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--peer", metavar="COMMAND")
    parser.add_argument("--turned", action="store_true")
    parser.add_argument("--rounds", type=int, default=2, metavar="N", help="the first also warms a solver up")
    parser.add_argument("--slowest", type=int, default=0, metavar="N", help="list our slowest puzzles")
    options = parser.parse_args()
    puzzles = [json.loads(line) for line in options.file.read_text(encoding="utf-8").splitlines()]

    find_solutions(Puzzle(bytes(81)).starting_masks, ())  # loads the kernel
    ours = best_of_rounds(time_ours_turned if options.turned else time_ours, puzzles, options.rounds)
    theirs = None
    if options.peer:
        with subprocess.Popen(
            shlex.split(options.peer), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        ) as peer:
            theirs = best_of_rounds(lambda puzzle: time_peer(peer, puzzle), puzzles, options.rounds)
    print_table(puzzles, ours, theirs)
    for timing, name in sorted(zip(ours, (puzzle["name"] for puzzle in puzzles), strict=True))[::-1][: options.slowest]:
        print(f"{1000 * timing.seconds:9,.1f} ms {timing.guesses:11,.0f} guesses  {name}")


if __name__ == "__main__":
    main()
