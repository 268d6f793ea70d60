"""Grids from photos, screenshots and PDF pages. It needs the `photo` extra, and is imported only for those.

First the eye, which knows nothing of solutions, makes a `Sight` of each grid.

pages      a file's bytes to images, within the limits
outlines   four-sided shapes that may be grids
mesh       the ten lines each way inside an outline
cells      the 81 squares, as the network takes them
network    how likely each square is to hold each digit, and to be handwritten
turns      which way up a grid is, and the order of a page's grids
strokes    the colour, size and weight of the ink in each square
sizes      which digits are too small to be more than pencil marks, and which blanks have too much ink
styles     which digits look like givens, and which like a player's
regions    whether the grid is a jigsaw
sight      all of that for one image

Then the rules are heard, and the result is a `Transcript`, which travels with the record.

givens     the likeliest reading of the givens that is a proper puzzle
settle     that puzzle, the entries as the eye saw them, and the cells that a person must check
"""
