"""Solving as a person would. A technique's *finder* notes its deductions as numbers on a `board`.

The `ladder` tries finders in order, to grade, score or explain. It calls them by
address, so each module with finders is an object of its own, compiled when a puzzle first needs it.
*The scale* is Sudoku Explainer's, whose scores `rate` reproduces.

The finders take the puzzle's units and peers from its `geometry`, which Python writes in `setting_up`.

basics        singles, locked candidates, subsets, fish and wings: all that a classic's grade needs
patterns      the other patterns that players know by name
uniqueness    unique loops and graves, and `exclusion`: the scale's patterns
chains        alternating chains on a `web` of links, and `sue_de_coq`
clues         a variant's cages, lines and hidden sums, by `narrowing` each. `clue_links` adds to the chains' `rivals`.
forcing       a variant's forcing chains
cycles, nets  the scale's chains, which grow `trees` of what follows from an assumption.
              A net's other parts are `nesting`, `conclusions` and `nodes`.
"""
