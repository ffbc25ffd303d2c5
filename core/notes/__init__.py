"""Lecture notes for paper: what each clip explains, its formulas, and sums worked in full."""
