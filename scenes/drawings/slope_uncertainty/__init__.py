"""What SlopeUncertainty draws."""
