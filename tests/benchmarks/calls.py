"""The library, one call at a time; what `solve_many` adds to the kernel; canonical forms, Sukaku and counting.

python -m tests.benchmarks.calls [FILE]
"""

import argparse

import numpy as np

import sudoku
from sudoku.kernel.search.run import search
from tests.benchmarks.solving import load, timed
from tests.samples import EMPTY, ROOT, table


def best(action):
    return min(timed(action)[0] for _ in range(7))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", nargs="?", default=ROOT / "puzzles" / "medium.txt")
    grids = np.resize(load(parser.parse_args().file), (50_000, 81))
    texts, cells = [sudoku.to_string(grid) for grid in grids[::10]], grids.tobytes()
    for call in (sudoku.solve, sudoku.validate, sudoku.count):
        seconds = best(lambda call=call: [None for text in texts if call(text) is None])
        print(f"{call.__name__}: {seconds / len(texts) * 1e6:.1f} us a call")
    ratio = best(lambda: sudoku.solve_many(grids, jobs=1)) / best(lambda: search(cells, limit=2, keep=1))
    print(f"solve_many on an array: {ratio:.2f} times the kernel")

    solved = sudoku.shuffle(sudoku.solve_many(grids).solutions, seed=1).reshape(-1, 81)
    cell_ranks = np.random.default_rng(1).random(solved.shape).argsort(axis=1)
    sets = {"as given": grids, "shuffled": sudoku.shuffle(grids, seed=1)}
    sets |= {f"solved, less {n} cells": np.where(cell_ranks < n, 0, solved)[:5000] for n in (0, 1, 2, 9, 45)}
    for name, some in sets.items():
        seconds = best(lambda some=some: sudoku.canonical(some, jobs=1))
        print(f"canonical, {name}: {seconds / len(some) * 1e6:.2f} us a grid")
    marks = [case["marks"] for case in table("sukaku.tsv")]
    print(f"sukaku.tsv: {best(lambda: sudoku.solve_many(marks, jobs=1)) / len(marks) * 1e3:.2f} ms a puzzle")

    cases = {case["puzzle"]: int(case["count"]) for case in table("counts.tsv")}
    for name, counts in (("counts.tsv", cases), ("empty grid", {EMPTY: 10**7})):
        for jobs in (1, 2):
            limit = 10**7 if EMPTY in counts else None
            seconds, found = timed(lambda c=counts, n=limit, j=jobs: [sudoku.count(p, n, jobs=j) for p in c])
            if found != list(counts.values()):
                raise SystemExit(f"wrong counts: {found}")
            print(f"{name}, {jobs} jobs: {sum(found) / seconds / 1e6:.0f} million solutions a second")


if __name__ == "__main__":
    main()
