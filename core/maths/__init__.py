"""The mathematics, exact wherever it is rational. No words and no pictures."""
