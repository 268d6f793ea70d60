"""The CPU time of `sudoku.true_candidates` on one core, warm, from a variant in ISS's form to the array.

    python -m tests.benchmarks.true_candidates FILE [--peer COMMAND] [--limit N] [--slowest N] [--jobs N]

FILE has a JSON object on each line, with the key `iss`, and if they are known `candidates`, as 729 characters.

The peer reads one string on each line, and answers each with a line: its 729 characters, a space and its seconds.
Each solver's time for a puzzle is the least of its rounds. With --jobs, our times are by the clock.
"""

import argparse
import json
import shlex
import subprocess
import time
from pathlib import Path
from statistics import median

import sudoku
from tests.benchmarks.variants import best_of_rounds


def spelled(counts):
    return "".join(str(index % 9 + 1) if count else "." for index, count in enumerate(counts.flat))


def time_ours(puzzle, limit, jobs):
    clock = time.process_time if jobs == 1 else time.perf_counter
    start = clock()
    counts = sudoku.true_candidates(puzzle["iss"], limit, jobs=jobs)
    seconds = clock() - start
    assert spelled(counts) == puzzle.setdefault("candidates", spelled(counts)), puzzle["iss"]
    return seconds


def time_peer(peer, puzzle):
    print(puzzle["iss"].replace("\n", ""), file=peer.stdin, flush=True)
    candidates, seconds = peer.stdout.readline().split()
    assert candidates == puzzle["candidates"], puzzle["iss"]
    return float(seconds)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--peer", metavar="COMMAND")
    parser.add_argument("--limit", type=int, default=1, metavar="N", help="of our counts")
    parser.add_argument("--jobs", type=int, default=1, metavar="N")
    parser.add_argument("--rounds", type=int, default=2, metavar="N", help="the first also warms a solver up")
    parser.add_argument("--slowest", type=int, default=0, metavar="N", help="list our slowest puzzles")
    options = parser.parse_args()
    puzzles = [json.loads(line) for line in options.file.read_text(encoding="utf-8").splitlines()]

    sudoku.true_candidates(".Diagonal~1")  # loads the kernel
    ours = best_of_rounds(lambda puzzle: time_ours(puzzle, options.limit, options.jobs), puzzles, options.rounds)
    print("| Solver | Puzzles | Median, ms | Total, ms | Slowest, ms |\n" + "|---" * 5 + "|")
    row = "| {} | {} | {:,.2f} | {:,.0f} | {:,.0f} |"
    print(row.format("Ours", len(ours), 1000 * median(ours), 1000 * sum(ours), 1000 * max(ours)))
    if options.peer:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(shlex.split(options.peer), text=True, **pipes) as peer:
            theirs = best_of_rounds(lambda puzzle: time_peer(peer, puzzle), puzzles, options.rounds)
        print(row.format("Peer", len(theirs), 1000 * median(theirs), 1000 * sum(theirs), 1000 * max(theirs)))
        ahead = sum(our < their for our, their in zip(ours, theirs, strict=True))
        print(f"\nSpeed: {median(theirs) / median(ours):.1f} at the median and {sum(theirs) / sum(ours):.1f} in total.")
        print(f"Ahead on {ahead} of {len(ours)} puzzles.")
    for seconds, line in sorted(zip(ours, range(1, len(ours) + 1), strict=True), reverse=True)[: options.slowest]:
        print(f"{1000 * seconds:9,.1f} ms  line {line}")


if __name__ == "__main__":
    main()
