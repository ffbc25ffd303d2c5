"""Reads two columns of exact numbers from a data file or from a table in memory."""
