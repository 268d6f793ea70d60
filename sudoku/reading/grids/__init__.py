"""One grid: from a word, a line, some rows, a value, or cells that have coordinates."""
