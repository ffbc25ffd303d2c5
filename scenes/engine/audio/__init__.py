"""Synthesises the narration, and adds sound to a finished clip."""
