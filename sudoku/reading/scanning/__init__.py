"""The compiled path for records that are laid out like one that a parser has read."""
