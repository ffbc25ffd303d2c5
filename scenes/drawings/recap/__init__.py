"""What Recap draws."""
