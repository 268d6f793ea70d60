"""A module for each command that answers a batch with a report. The commands and the library both call these."""
