"""What is wrong with a puzzle or an answer, and how it may have come about."""
