"""The incremental build: what is due, the workers that render it, and the output folder."""
