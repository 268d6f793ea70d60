"""Text: `sniff` decides its kind, and one parser reads it as a delimited table, as JSON, or as pasted text."""
