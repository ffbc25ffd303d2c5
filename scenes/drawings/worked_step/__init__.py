"""The table, the arithmetic and the bars of one step of descent."""
