"""Encodes frames, and writes them to video files."""
