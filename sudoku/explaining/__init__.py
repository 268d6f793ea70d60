"""Deductions for people: in `sentences` (with `chains` and `nets`), in the forums' `notation`, and as `highlights`."""
