"""What only StackedColumn draws."""
