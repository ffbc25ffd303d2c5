"""Markup to glyphs."""
