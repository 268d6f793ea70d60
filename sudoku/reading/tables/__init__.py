"""The one kind of table, whatever its source, and which of its columns hold the puzzles and their answers."""
