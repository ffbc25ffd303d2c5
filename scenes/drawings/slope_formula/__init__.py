"""What SlopeFormula draws."""
