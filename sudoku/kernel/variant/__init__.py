"""The search for variants: backtracking on 9-bit masks, under a few primitives that every kind of rule is lowered to.

`variants/lowering/primitives.py` says what a puzzle is here. Start with `search` for the guessing, and `propagate` for
what follows from a guess. `units`, `groups`, `sums`, `twins` and `automata` each narrow the masks
by one primitive. `branches` shares a long search between threads.
`survey` finds the true candidates, by a `hunt` and a `census` that share their `findings`.
`vectors` is plumbing for the compiler, of which the opening paragraph is enough.
"""
