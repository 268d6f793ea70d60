"""The formats that hold a variant, one file each. `links.read_variant` reads any of other programs' formats.

This file imports nothing, so that the reader can ask `openings.py` about an ordinary line at no further cost.
"""
