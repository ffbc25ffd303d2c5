"""What only SpreadTable draws."""
