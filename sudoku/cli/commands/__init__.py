"""A module for each command: its options, its help, and the call that answers it."""
