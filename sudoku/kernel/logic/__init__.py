"""Solving as a person would. Each technique is a function that notes its deductions as numbers on a `board`.

`basics`, `patterns`, `uniqueness` and `exclusion` hold the patterns. `trees` follows an assumption, and
`chains` and `forcing` draw conclusions from that. `ladder` tries them in order, to grade, score or explain.
"""
