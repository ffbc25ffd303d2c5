"""What only one clip draws, under that clip's name."""
