"""Sudoku with further rules: what a rule is, the kinds of rule, their plain checks, and the formats that hold them.

This file imports nothing, since the classic path imports `rule.py` and must not pay for the rest.
"""
