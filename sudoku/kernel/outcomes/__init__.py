"""Comparing many answers with their solutions, cell by cell. Tables from the caller say what each outcome means."""
