"""What only Prediction draws."""
