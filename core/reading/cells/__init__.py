"""Turns what is written in cells into exact numbers."""
