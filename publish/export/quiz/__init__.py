"""Homework as a file: Moodle XML, QTI 1.2 for Canvas, sheets to print, or JSON."""
