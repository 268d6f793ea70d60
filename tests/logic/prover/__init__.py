"""Proves a variant's steps by brute force, each from the rules, units and cells that it names and from nothing else.

It shares no code with the geometry, the lowering or the kernels. A set of candidates is an integer, with bit
`9 * cell + digit - 1` for each. A *choice* is a set of which one is true, such as a cell's own. A *fact* is a rule or
a sum that can say whether some digits break it.
"""
