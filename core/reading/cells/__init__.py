"""What is written in a cell, to an exact number."""
