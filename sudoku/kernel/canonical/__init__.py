"""Telling equivalent puzzles apart: `minlex` finds the canonical form, and `seen` remembers forms."""
