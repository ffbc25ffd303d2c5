"""The lesson file, its style, and the catalogue of clips."""
