"""The compiled core, and the only code that knows Numba.

Each folder is compiled to an object of its own, from the functions that its
`exports` lists. `native` and `lanes` are what they are written with, `build`
compiles them, `cache` keeps the machine code, and `load` makes it callable.
Those last two, and each folder's `run` and `job`, never import Numba.
"""
