"""What only SpreadShortcut draws."""
