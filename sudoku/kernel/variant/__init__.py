"""The search for variants: backtracking on 9-bit masks, under a few primitives that every kind of rule is lowered to.

Read `layout` for the data, `search` for the guessing, and `propagate` for what follows from each guess.
"""
