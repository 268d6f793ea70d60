"""The solver: `backtrack` searches, `propagate` deduces, `choose` and `unstall` guess, and `scan` reads lines."""
