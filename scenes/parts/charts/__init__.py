"""Flat charts: the data plot, and the others that share its axes."""
