"""Microseconds a puzzle on one core, uniqueness checked, beside any other solvers.

    python -m tests.benchmarks.solving [FILE...] [--peer NAME=COMMAND]...

A peer reads puzzles in dot notation on standard input and writes a line for
each: its solution, or a word or count if it has none. If the last line of its
standard error is a number, that is its solving time in seconds; otherwise its
whole run is timed, less a run on one puzzle.
"""

import argparse
import re
import shlex
import subprocess
import time
from pathlib import Path

import numpy as np

import sudoku
from tests.reading.helpers import records
from tests.reference import UNITS
from tests.samples import ROOT

ROUNDS = 5
SECONDS = 0.1  # a small set is repeated until our solver takes about this long


def load(path):
    readings = [record.puzzle for record in records(Path(path).read_bytes())]
    cells = b"".join(reading.givens for reading in readings if not isinstance(reading, str) and reading.is_plain)
    return np.frombuffer(cells, np.uint8).reshape(-1, 81)


def as_lines(grids):
    return np.frombuffer(b".123456789\n", np.uint8)[np.pad(grids, ((0, 0), (0, 1)), constant_values=10)].tobytes()


def digits_of(lines):
    """The first 81 digits of each line as a grid, or zeros where it has none."""
    found = (re.search(rb"[1-9]{81}", line) for line in lines.splitlines())
    return np.frombuffer(b"".join(match[0] if match else b"0" * 81 for match in found), np.uint8).reshape(-1, 81) - 48


def check(name, puzzles, solutions, solvable):
    """Stop unless exactly the solvable puzzles have a solution that keeps their givens and fills every unit."""
    if solutions.shape != puzzles.shape:
        raise SystemExit(f"{name} gave {len(solutions)} answers to {len(puzzles)} puzzles")
    fills = (np.bitwise_or.reduce(np.uint16(1) << solutions[:, UNITS], axis=2) == 0b1111111110).all(axis=1)
    right = fills & ((puzzles == 0) | (puzzles == solutions)).all(axis=1)
    if (right != solvable).any():
        raise SystemExit(f"{name} is wrong on {sudoku.to_string(puzzles[(right != solvable).argmax()])}")


def timed(action):
    started = time.perf_counter()
    result = action()
    return time.perf_counter() - started, result


def run_peer(command, puzzles):
    def run(text):
        return timed(lambda: subprocess.run(shlex.split(command), input=text, capture_output=True, check=False))

    seconds, done = run(as_lines(puzzles))
    own = re.search(rb"^([\d.]+(?:e-\d+)?)\s*\Z", done.stderr, re.MULTILINE)
    return float(own[1]) if own else seconds - run(as_lines(puzzles[:1]))[0], digits_of(done.stdout)


def measure(puzzles, peers):
    """The best time of each solver over several rounds in turn, in microseconds a puzzle."""
    seconds, _ = timed(lambda: sudoku.solve_many(puzzles, jobs=1))
    puzzles = np.tile(puzzles, (1 + int(SECONDS / seconds), 1))
    times = {name: [] for name in ("sudoku", *peers)}
    for _ in range(ROUNDS):
        seconds, results = timed(lambda: sudoku.solve_many(puzzles, jobs=1))
        solvable = np.isin(results.statuses, ["unique", "multiple"])
        check("sudoku", puzzles, results.solutions.reshape(-1, 81), solvable)
        times["sudoku"].append(seconds)
        for name, command in peers.items():
            seconds, solutions = run_peer(command, puzzles)
            check(name, puzzles, solutions, solvable)
            times[name].append(seconds)
    return [min(seconds) / len(puzzles) * 1e6 for seconds in times.values()]


def gain_from_two_jobs(puzzles):
    """On the set as it is, however small."""
    runs = [[timed(lambda j=jobs: sudoku.solve_many(puzzles, jobs=j))[0] for jobs in (1, 2)] for _ in range(ROUNDS)]
    one, two = np.min(runs, axis=0)
    return one / two


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path, default=[ROOT / "puzzles" / f"{g}.txt" for g in sudoku.Grade])
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    options = parser.parse_args()
    peers = dict(peer.split("=", 1) for peer in options.peer)
    sudoku.solve("." * 81)  # loads the kernel
    print("| Set | Puzzles | sudoku |", *(f"{name} |" for name in peers), "Two jobs |")
    print("|---" * (4 + len(peers)) + "|")
    for path in options.files:
        puzzles = load(path)
        ours, *others = measure(puzzles, peers)
        cells = [path.stem, f"{len(puzzles):,}", f"{ours:.3g}", *(f"{t:.3g} ({t / ours:.1f}x)" for t in others)]
        print("|", " | ".join(cells), f"| {gain_from_two_jobs(puzzles):.2f}x |")


if __name__ == "__main__":
    main()
