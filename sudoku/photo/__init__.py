"""Grids from photos, screenshots and PDF pages. It needs the `photo` extra, and is imported only for those.

First the eye, which knows nothing of solutions, makes a `Sight` of each grid.

pages      a file's bytes to images, within the limits
outlines   four-sided shapes that may be grids
mesh       the ten lines each way inside an outline
curves     meshes with smooth lines
cells      the 81 squares, as the network for digits takes them
borders    the lines between squares, and the groups of cells that walls make
patches    corners and borders, as the networks for totals and outlines take them
network    the three networks
cages      how likely each border is to be a cage's wall, and each corner to hold each total
regions    a jigsaw's regions
shading    diagonals and windows
turns      which way up a grid is, and the order of a page's grids
strokes    the colour, size and weight of the ink in each square
sizes      which digits are too small to be more than pencil marks, and which blanks have too much ink
styles     which digits look like givens, and which like a player's
sight      all of that for one image
unread     whether there are other marks, such as thermometers or dots

Then the rules are heard, and the result is a `Transcript`, which travels with the record.

givens     the likeliest reading of the givens that is a proper puzzle
settle     that puzzle, the entries as the eye saw them, and the cells that a person must check
division   cages or regions as they were read, which a person can correct
totals     the readings of a killer's cages that add up
variants   the rules under which the grid is a puzzle, or why there are none
"""
