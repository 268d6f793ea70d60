"""Finding and counting solutions, of classics and of variants."""
