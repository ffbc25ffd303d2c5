"""The incremental build: what is out of date, the workers that render it, and the site."""
