"""Columns of text to numbers or labels."""
