"""Drafts of variants: a full grid, with a jigsaw's regions and a killer's cages.

A try draws the regions if it needs them (`regions`), fills the grid (`fill`), and
for a killer draws cages (`cages`). `engine/making/` then chooses the givens, or
joins cages, with the ladder of techniques as its judge.

New cages need a new geometry, which takes far longer to make than they do. So they
have a filter of their own, `logic`. Each of its steps is forced, so a killer that
it finishes has one solution.

All of it is arithmetic on ints, so a seed gives the same puzzle on any CPU. To
change a rule here, or the order in which chance is drawn, changes seeded puzzles.
"""
