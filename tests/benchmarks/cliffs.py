"""Jobs that could cost far more than their neighbours, each beside its target.

    python -m tests.benchmarks.cliffs [FILE] [--several FILE] [--puzzles N] [--only JOB]

FILE has proper puzzles, and the other file has puzzles with several solutions. Each is shuffled, so that no grid comes
twice. Times are CPU time, the best of several rounds. The commands use every core, so they have wall time too.
"""

import argparse
import resource
import subprocess
import tempfile
import time
from contextlib import chdir
from pathlib import Path

import numpy as np

import sudoku
from tests.benchmarks.solving import as_lines, load
from tests.command import COMMAND
from tests.samples import ROOT

LONG_REPLY = 28_000  # characters
THOUGHTS = (
    "Row {0} still lacks {1} and {2}, so let me look at the box beside it.\n",
    "If r{0}c{1} were {2}, then column {1} would have it twice. ",
    "Cell ({0}, {1}) can only be {2}.\n\n",
    "- Candidates for R{0}C{1}: {{{2}, {3}}}\n",
    "Wait, that is not right. Let me check box {0} again. ",
    "Row {0}: {4}\n",
)


def cpu_time():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def best_by_each_clock(*actions, rounds=5):
    """The least CPU time that each action takes, when they take turns, and then the least wall time."""
    times = []
    for action in actions * rounds:
        cpu, wall = cpu_time(), time.perf_counter()
        action()
        times.append((cpu_time() - cpu, time.perf_counter() - wall))
    return np.reshape(times, (rounds, len(actions), 2)).min(axis=0).T


def best(*actions):
    return best_by_each_clock(*actions)[0]


def distinct(puzzles, number):
    return sudoku.shuffle(np.resize(puzzles, (number, 81)), seed=1)


def solutions_of(puzzles):
    return sudoku.solve_many(puzzles).solutions.reshape(-1, 81)


def expect(is_right, what):
    if not is_right:
        raise SystemExit(f"wrong result: {what}")


def right_answers(options):
    puzzles = distinct(load(options.several) if options.several else loosened(options.proper), 10_000)
    answers = solutions_of(puzzles)
    checks = sudoku.validate_many(puzzles, answers)
    expect(checks.right.all() and (checks.statuses == "multiple").all(), "right answers")
    checking, solving = best(
        lambda: sudoku.validate_many(puzzles, answers, jobs=1).right, lambda: sudoku.solve_many(puzzles, jobs=1)
    )
    yield "validate_many, right answers, several solutions", checking / solving, 5, "times solve_many"


def loosened(puzzles):
    """Minimal puzzles without their first given."""
    puzzles = sudoku.minimize(puzzles[:2000])
    puzzles[np.arange(len(puzzles)), puzzles.astype(bool).argmax(axis=1)] = 0
    return puzzles


def generating(_options):
    alone, together = best(
        lambda: [sudoku.generate(1, seed=seed) for seed in range(200)], lambda: sudoku.generate(4000, seed=1, jobs=1)
    )
    yield "generate(1) in a loop", (alone / 200) / (together / 4000), 5, "times its share of a large call"


def shuffling(options):
    grids = list(distinct(options.proper, 2000).reshape(-1, 9, 9))
    unseeded, seeded = best(
        lambda: [sudoku.shuffle(grid) for grid in grids],
        lambda: [sudoku.shuffle(grid, seed) for seed, grid in enumerate(grids)],
    )
    yield "shuffle of one grid", unseeded / len(grids) * 1e6, 20, "us"
    yield "shuffle of one grid, with a seed", seeded / len(grids) * 1e6, 20, "us"


def nine_rows(grid):
    return "\n".join(" ".join(map(str, row)) for row in grid.reshape(9, 9))


def long_reply(puzzle, solution, random):
    """The puzzle, much thinking aloud, and the answer."""
    text = f"The puzzle is:\n{nine_rows(puzzle)}\n\n"
    while len(text) < LONG_REPLY:
        row = " ".join(map(str, random.permutation(9) + 1))
        text += THOUGHTS[random.integers(len(THOUGHTS))].format(*random.integers(1, 10, 4), row)
    return f"{text}\nSo the grid is:\n\n{nine_rows(solution)}\n\nEach row, column and box has every digit."


def scoring(options):
    puzzles, random = distinct(options.proper, 2000), np.random.default_rng(1)
    solutions = solutions_of(puzzles)
    bare = [nine_rows(solution) for solution in solutions]
    worded = [f"Here is the solution:\n\n{rows}\n\nI hope that helps." for rows in bare]
    long = [long_reply(*pair, random) for pair in zip(puzzles[:20], solutions[:20], strict=True)]
    for job, replies, target, unit, scale in (
        ("scoring a reply of nine rows", bare, 20, "us", 1e6),
        ("the same among words", worded, 20, "us", 1e6),
        ("scoring a reply of 28 KB with no tags", long, 2, "ms", 1e3),
    ):

        def score(replies=replies):
            expect(sudoku.validate_many(puzzles[: len(replies)], replies, jobs=1).right.all(), "replies")

        yield job, best(score)[0] / len(replies) * scale, target, unit


def command(arguments, exit_code=0):
    def run():
        done = subprocess.run([*COMMAND, *arguments.split()], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        expect(done.returncode == exit_code, done.stderr.decode())

    return run


def commands(options):
    puzzles = distinct(options.proper, options.puzzles)
    others = np.roll(solutions_of(puzzles), 1, axis=0)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("in.txt").write_bytes(as_lines(puzzles))
        pairs = zip(as_lines(puzzles).split(), as_lines(others).split(), strict=True)
        Path("others.csv").write_bytes(b"puzzle,answer\n" + b"".join(b"%s,%s\n" % pair for pair in pairs))
        command("batch in.txt -o own.jsonl")()
        times = best_by_each_clock(
            command("batch in.txt"),
            command("validate others.csv -o out.csv", exit_code=1),
            command("batch own.jsonl --keep -f json"),
            rounds=3,
        )
    for clock, (plain, validating, keeping) in zip(("CPU", "wall"), times, strict=True):
        unit = f"times plain batch's {plain:.2f} s of {clock} time"
        yield "validate -o, each answer of another puzzle", validating / plain, 5, unit
        yield "batch --keep -f json on our own JSON", keeping / plain, 4, unit


JOBS = {
    "answers": right_answers,
    "generate": generating,
    "shuffle": shuffling,
    "replies": scoring,
    "commands": commands,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("proper", nargs="?", default=ROOT / "puzzles" / "medium.txt", metavar="FILE")
    parser.add_argument("--several", metavar="FILE")
    parser.add_argument("--puzzles", type=int, default=1_000_000, metavar="N", help="for the commands")
    parser.add_argument("--only", action="append", choices=JOBS)
    options = parser.parse_args()
    options.proper = load(options.proper)
    print(f"{'Job':50}{'Measured':>9}{'Target':>8}")
    for name in options.only or JOBS:
        for job, figure, target, unit in JOBS[name](options):
            print(f"{job:50}{figure:9.1f}{target:8}  {unit}", flush=True)


if __name__ == "__main__":
    main()
