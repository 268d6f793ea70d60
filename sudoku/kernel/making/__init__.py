"""Making variants that a person can solve.

A try draws a jigsaw's regions if it needs them (`regions`), and fills the grid
(`fill`). Then it takes givens away (`givens`), or for a killer draws cages
(`cages`). The judge of both is `logic`, which never guesses. Each of its steps
is forced, so a puzzle that it finishes has one solution, and no search is needed.

All of it is arithmetic on ints, so a seed gives the same puzzle on any CPU. To
change a rule here, or the order in which chance is drawn, changes seeded puzzles.
"""
