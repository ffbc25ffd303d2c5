"""Formulas, read-outs and tables."""
