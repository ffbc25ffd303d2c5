"""What only TwoWorlds draws."""
