"""Turns each kind of source (text, workbook, table in memory) into rows of cells."""
