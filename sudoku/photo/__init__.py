"""Grids from photos, screenshots and PDF pages. It needs the `photo` extra, and is imported only for those.

pages      a file's bytes to images, within the limits
outlines   four-sided shapes that may be grids
mesh       the ten lines each way inside an outline, which is a grid only if it has them
cells      the 81 squares, as the network takes them
network    how likely each square is to hold each digit, and to be handwritten
inks       which digits share a colour
sight      all of that for one image: the grids that it shows, in reading order
settle     from likelihoods to a puzzle, its entries, and the cells in doubt
"""
