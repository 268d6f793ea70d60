"""Every command in this checkout beside another, so that one which has become slower is seen.

    python -m tests.benchmarks.comparing OTHER_CHECKOUT [FILE] [--puzzles N] [--only WORDS]

FILE's puzzles, which must have solutions, are repeated to make N lines. Both checkouts run in this environment, in
turn. Each time is the least of the rounds, after one that compiles whatever is needed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import numpy as np

from tests.benchmarks.commands import write_inputs
from tests.benchmarks.solving import as_lines, load, timed
from tests.samples import PUZZLE, ROOT

FEW = 2000  # puzzles, for the commands that think about each
COMMANDS = [
    f"solve {PUZZLE}",
    f"validate {PUZZLE}",
    f"explain {PUZZLE} --nudge",
    "batch in.txt",
    "batch in.csv",
    "batch in.csv -f csv",
    "batch in.csv -f json",
    "batch ids.csv --keep",
    "batch ids.jsonl --keep -f json",
    "batch typed.csv",
    "batch rows.txt",
    "batch nested.jsonl",
    "batch cells.csv",
    "batch prompts.csv",
    "validate in.csv",
    "validate titled.txt",
    "validate wrong.csv -o scores.csv",
    "validate several.txt",
    "count in.txt",
    "canonical in.txt",
    "canonical full.txt -j 1",
    "dedupe in.txt",
    "shuffle in.txt",
    "shuffle ids.csv --keep",
    "shuffle prompts.csv --keep",
    "minimize few.txt",
    "rate few.txt",
    "explain few.txt -o steps.parquet",
    "generate -n 10000 --seed 1",
    "generate -n 300 --seed 1 --grade hard",
    "print page.txt -o book.pdf",
]


def write_more_inputs(puzzles):
    pairs = [line.split(",") for line in Path("in.csv").read_text().splitlines()[1:]]
    wrong = Path("wrong.txt").read_text().split()
    tables = {
        "ids.csv": ["id,puzzle,solution", *(f"{n},{p},{s}" for n, (p, s) in enumerate(pairs))],
        "ids.jsonl": [f'{{"id": {n}, "puzzle": "{p}"}}' for n, (p, _) in enumerate(pairs)],
        "typed.csv": ["puzzle,type", *(f"{p},{('train', 'test')[n % 2]}" for n, (p, _) in enumerate(pairs))],
        "wrong.csv": ["puzzle,answer", *(f"{p},{answer}" for (p, _), answer in zip(pairs, wrong, strict=True))],
        "full.txt": [s for _, s in pairs[:FEW]],
        "few.txt": [p for p, _ in pairs[:FEW]],
        "page.txt": [p for p, _ in pairs[:40]],
    }
    in_rows = [(p, "\n".join(p[start : start + 9] for start in range(0, 81, 9))) for p, _ in pairs[: 10 * FEW]]
    tables["titled.txt"] = [f"Grid {n}\n{rows}" for n, (_, rows) in enumerate(in_rows, 1)]
    tables["prompts.csv"] = ["puzzle,prompt", *(f'{p},"Solve this:\n{rows}"' for p, rows in in_rows)]
    for name, lines in tables.items():
        Path(name).write_text("\n".join([*lines, ""]))
    lacking = puzzles[:FEW].copy()
    lacking[np.arange(len(lacking)), (lacking > 0).argmax(axis=1)] = 0
    Path("several.txt").write_bytes(as_lines(lacking))


def seconds(checkout, command):
    program = [sys.executable, "-P", "-m", "sudoku", *command.split()]
    env = os.environ | {"PYTHONPATH": str(checkout)}
    with open("out", "wb") as out:
        took, done = timed(lambda: subprocess.run(program, stdout=out, stderr=subprocess.PIPE, env=env))
    if done.returncode == 2:
        raise SystemExit(f"{command}, in {checkout}: {done.stderr.decode()[:500]}")
    return took


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("other", type=lambda path: Path(path).resolve(), metavar="OTHER_CHECKOUT")
    parser.add_argument("file", nargs="?", default=ROOT / "puzzles" / "medium.txt")
    parser.add_argument("--puzzles", type=int, default=490_000, metavar="N")
    parser.add_argument("--rounds", type=int, default=3, metavar="N")
    parser.add_argument("--only", action="append", metavar="WORDS", help="the commands that start so")
    options = parser.parse_args()
    puzzles = np.resize(load(options.file), (options.puzzles, 81))
    print("| Command | The other, s | This, s | Times as long |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        write_inputs(puzzles)
        write_more_inputs(puzzles)
        for command in COMMANDS:
            if command.startswith(tuple(options.only or [""])):
                rounds = [[seconds(one, command) for one in (options.other, ROOT)] for _ in range(1 + options.rounds)]
                theirs, ours = np.min(rounds[1:], axis=0)
                name = command.replace(PUZZLE, "PUZZLE")
                print(f"| `{name}` | {theirs:.2f} | {ours:.2f} | {ours / theirs:.2f} |", flush=True)


if __name__ == "__main__":
    main()
