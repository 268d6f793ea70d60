"""Inputs that are not text: archives, arrays, Parquet, workbooks and pictures."""
