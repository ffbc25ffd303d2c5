"""What only SquaredErrors draws."""
