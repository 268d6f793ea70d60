"""Whole commands: start-up, what reading and writing add, threads, memory, counting, rating and generating.

    python -m tests.benchmarks.commands [FILE] [--puzzles N]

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
from sudoku.kernel.search.run import search
from tests.benchmarks.solving import as_lines, check, digits_of, load, timed
from tests.command import COMMAND
from tests.samples import EMPTY, PUZZLE, ROOT

BARE = "import typer\ndef main(text: str): print(text)\ntyper.run(main)"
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
        if done.returncode not in (0, 3):
            raise SystemExit(done.stderr.decode())
        times.append(took)
    return median(times)


def report(puzzles):
    size = len(puzzles)
    solutions = sudoku.solve_many(puzzles).solutions.reshape(-1, 81)
    Path("in.txt").write_bytes(as_lines(puzzles))
    pairs = zip(as_lines(puzzles).split(), as_lines(solutions).split(), strict=True)
    Path("in.csv").write_bytes(b"puzzle,solution\n" + b"".join(b"%s,%s\n" % pair for pair in pairs))

    first = seconds("solve", PUZZLE, runs=1, env=os.environ | {"XDG_CACHE_HOME": os.path.abspath("cache")})
    start, bare = seconds("solve", PUZZLE, runs=21), seconds("a", runs=21, program=[sys.executable, "-c", BARE])
    yield f"first run {first:.1f} s; warm solve {start:.3f} s, {start / bare:.2f} times a bare Typer command"

    cells = puzzles.tobytes()
    kernel = min(timed(lambda: search(cells, limit=2, keep=1))[0] for _ in range(3))
    for name in ("in.txt", "in.csv"):
        one, two = (seconds("batch", name, "--jobs", jobs) for jobs in (1, 2))
        check("batch", puzzles, digits_of(Path("out").read_bytes()), np.ones(size, bool))
        added = (one - start - kernel) / size * 1e6
        yield f"batch {name}: {one:.2f} s with one job, adding {added:.2f} us a puzzle"
        yield f"batch {name}: {two:.2f} s with two jobs, {one / two:.2f} times as fast"
    peak = subprocess.run([sys.executable, "-c", PEAK, *COMMAND, "batch", "in.csv"], capture_output=True, check=True)
    yield f"batch peak memory {float(peak.stdout):.0f} MiB"
    yield f"batch as JSON {seconds('batch', 'in.csv', '-f', 'json', runs=3):.2f} s"
    yield f"validate with solutions {seconds('validate', 'in.csv', runs=3):.2f} s"

    for jobs in (1, 2):
        took = seconds("count", EMPTY, "--limit", 10**7, "--jobs", jobs, runs=3) - start
        yield f"count with {jobs} jobs: {10 / took:.1f} million solutions a second"
    for grade, number in ((None, 10_000), *((grade, 200) for grade in sudoku.Grade)):
        took = seconds("generate", "-n", number, "--seed", 1, "-j", 1, *(["--grade", grade] if grade else []), runs=3)
        yield f"generate {number} {grade or 'ungraded'}: {took / number * 1000:.3f} ms a puzzle"
    seconds("generate", "-n", 5000, "--seed", 1, "-o", "made.txt", runs=1)
    yield f"rate: {5000 / seconds('rate', 'made.txt', runs=3):.0f} puzzles a second"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", nargs="?", default=ROOT / "puzzles" / "medium.txt")
    parser.add_argument("--puzzles", type=int, default=1_000_000, metavar="N")
    options = parser.parse_args()
    puzzles = np.resize(load(options.file), (options.puzzles, 81))
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for line in report(puzzles):
            print(line, flush=True)


if __name__ == "__main__":
    main()
