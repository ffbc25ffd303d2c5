"""What only LearningRateComparison draws."""
