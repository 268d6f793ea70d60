"""The solver: `backtrack` searches, `propagate` deduces, and `choose` and `unstall` guess.

`grids` loads puzzles, `count` counts many solutions, `fill` makes full grids, and `scan` reads regular lines.
"""
