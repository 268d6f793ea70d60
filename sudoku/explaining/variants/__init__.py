"""The words for the steps that only a variant has. A classic's steps load none of this.

wording       a function for each shape of step
clues         the steps that rest on one clue, or on two
combinations  why a cage, or any other group of different digits, loses candidates
demands       the things that any clue asks of its cells, each with its reason in words
totals        those of a sum
kind_demands  those of the kinds of rule that players reason about in a way of their own
outside       of those kinds, the clues outside the grid
working       from a clue's demands to the few sentences that show a removal
paragraphs    how sentences are laid out
arithmetic    the combinations and totals that some candidates allow
rivals        common rivals, and chains with links that clues make
forcing       forcing chains, in numbered lines
"""
