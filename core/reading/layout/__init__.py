"""Finds a table's header and first row, and chooses the columns x and y."""
