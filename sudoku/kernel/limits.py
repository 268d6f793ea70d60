"""What stands for no limit, in any kernel."""

ENDLESS = 1 << 62  # more guesses, solutions or work than any run reaches, with room to add to it in an int64
