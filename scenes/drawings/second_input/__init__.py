"""What only SecondInput draws."""
