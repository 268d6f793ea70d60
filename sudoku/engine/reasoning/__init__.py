"""Solving as a person would: the steps through a puzzle, and how hard they are."""
