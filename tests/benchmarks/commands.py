"""Whole commands: start-up, large files, memory and generating.

    python -m tests.benchmarks.commands [FILE] [--puzzles N] [--only PART]

FILE's puzzles, which must have solutions, are repeated to make N lines.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from statistics import median

import numpy as np

import sudoku
from tests.benchmarks.solving import as_lines, check, digits_of, load, timed
from tests.command import COMMAND
from tests.samples import CASES, PUZZLE, ROOT, listed, samples

BARE = [sys.executable, "-c", "import typer\ndef main(text: str): print(text)\ntyper.run(main)"]
# A small parent: a child's peak memory starts from that of the process that forked it.
PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (1024 if sys.platform == 'linux' else 1 << 20))"
)


def seconds(*arguments, runs=7, program=COMMAND, env=None):
    """The median time of a command. Its last output is left in the file `out`."""
    times = []
    for _ in range(runs):
        with open("out", "wb") as out:
            command = [*program, *map(str, arguments)]
            took, done = timed(lambda c=command, o=out: subprocess.run(c, stdout=o, stderr=subprocess.PIPE, env=env))
        if done.returncode not in (0, 3) and not {"wrong.txt", "bad.txt"} & set(arguments):
            raise SystemExit(done.stderr.decode())
        times.append(took)
    return median(times)


def peak(*arguments):
    done = subprocess.run([sys.executable, "-c", PEAK, *COMMAND, *arguments], capture_output=True, check=True)
    return f"{float(done.stdout):.0f} MiB"


def starting(_puzzles):
    for number, arguments in enumerate(
        [("solve", PUZZLE), ("canonical", PUZZLE)]
        + [(*command, samples(grade)[0]) for grade in ("hard", "expert") for command in (["rate"], ["explain"])]
    ):
        cold = os.environ | {"XDG_CACHE_HOME": os.path.abspath(f"cache{number}")}
        yield f"first {' '.join(arguments)}: {seconds(*arguments, runs=1, env=cold):.1f} s"
    pairs = [(seconds("solve", PUZZLE, runs=1), seconds("a", runs=1, program=BARE)) for _ in range(31)]
    start, bare = np.median(pairs, axis=0)
    yield f"warm solve: {start:.3f} s, {start / bare:.2f} times a bare Typer command"
    hints = [seconds("explain", puzzle, "--steps", 1, runs=3) for puzzle in listed(CASES / "nested.txt")]
    yield f"a hint on the hardest: {max(hints):.2f} s"


def batching(puzzles):
    for name in ("in.txt", "in.csv"):
        one, two = (seconds("batch", name, "--jobs", jobs) for jobs in (1, 2))
        check("batch", puzzles, digits_of(Path("out").read_bytes()), np.ones(len(puzzles), bool))
        yield f"batch {name}: {one:.2f} s with one job, {two:.2f} s with two"
    yield f"batch peak memory: {peak('batch', 'in.csv')}"
    for arguments in (
        "batch in.csv -f json",
        "batch in.csv -f csv",
        "batch in.csv -f csv --keep",
        "validate in.csv",
        "validate in.txt --answer wrong.txt",
        "canonical in.txt",
        "shuffle in.txt",
        "batch rows.txt",
        "batch nested.jsonl",
        "batch cells.csv",
        "batch quoted.csv",
        "batch bad.txt",
    ):
        yield f"{arguments}: {seconds(*arguments.split(), runs=3):.2f} s"
    seconds("shuffle", "in.txt", "-o", "mixed.txt", runs=1)
    yield f"dedupe: {seconds('dedupe', 'mixed.txt', runs=3):.2f} s, {peak('dedupe', 'mixed.txt')}"


def generating(_puzzles):
    for grade, number in ((None, 10_000), *((grade, 600) for grade in sudoku.Grade)):
        took = seconds("generate", "-n", number, "--seed", 1, "-j", 1, *(["--grade", grade] if grade else []), runs=3)
        yield f"generate {number} {grade or 'ungraded'}: {took / number * 1000:.3f} ms a puzzle"
    for option, values in (("--clues", range(23, 51)), ("--score", [f"{low}-{low + 1}" for low in range(2, 9)])):
        took, value = max((seconds("generate", "-n", 40, "--seed", 1, option, v, runs=1), v) for v in values)
        yield f"generate 40, the slowest {option} ({value}): {took:.2f} s"


def write_inputs(puzzles):
    solutions = sudoku.solve_many(puzzles).solutions.reshape(-1, 81)
    Path("in.txt").write_bytes(as_lines(puzzles))
    pairs = zip(as_lines(puzzles).split(), as_lines(solutions).split(), strict=True)
    Path("in.csv").write_bytes(b"puzzle,solution\n" + b"".join(b"%s,%s\n" % pair for pair in pairs))
    Path("wrong.txt").write_bytes(as_lines(np.where((puzzles == 0) & (solutions == 1), 2, solutions)))
    Path("bad.txt").write_bytes(as_lines(puzzles[:, :80]))
    Path("nested.jsonl").write_text("".join(f'{{"puzzle": {grid.tolist()}}}\n' for grid in puzzles.reshape(-1, 9, 9)))
    np.savetxt("cells.csv", puzzles, "%d", ",", header=",".join(f"c{cell}" for cell in range(81)), comments="")
    Path("quoted.csv").write_bytes(b"puzzle,note\n" + as_lines(puzzles).replace(b"\n", b',"a, ""b"""\n'))
    rows = as_lines(puzzles.reshape(-1, 9))
    Path("rows.txt").write_bytes(b"\n".join(rows[start : start + 90] for start in range(0, len(rows), 90)))


PARTS = {"start": starting, "batch": batching, "generate": generating}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", nargs="?", default=ROOT / "puzzles" / "medium.txt")
    parser.add_argument("--puzzles", type=int, default=1_000_000, metavar="N")
    parser.add_argument("--only", action="append", choices=PARTS)
    options = parser.parse_args()
    puzzles = np.resize(load(options.file), (options.puzzles, 81))
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        write_inputs(puzzles)
        for part in options.only or PARTS:
            for line in PARTS[part](puzzles):
                print(line, flush=True)


if __name__ == "__main__":
    main()
