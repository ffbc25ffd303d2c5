"""Typesets markup as glyphs, and wraps it into rows."""
