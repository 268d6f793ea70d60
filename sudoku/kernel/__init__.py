"""The compiled core, and the only code that knows Numba.

`search` backtracks, `propagate` deduces, `choose` and `unstall` pick guesses,
and `scan` reads regular lines. `build` compiles them to machine code, which
`cache` keeps and `run` calls; those last two never import Numba.
"""
