"""The solver: `backtrack` searches, `propagate` deduces, and `choose` and `unstall` guess.

`arrivals` brings in puzzles and `outbox` sends out solutions, both through `grids`. `states` and `stacks` hold what the
search remembers. `count` counts many solutions, `fill` makes full grids, and `scan` reads regular lines.
"""
