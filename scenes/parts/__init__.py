"""What two or more clips draw."""
