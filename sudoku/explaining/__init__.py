"""Explanations: `steps` chooses deductions, and `sentences` and `chains` put them into words."""
