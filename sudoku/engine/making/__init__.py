"""New puzzles, and puzzles with fewer clues."""
