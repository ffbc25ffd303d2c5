"""Homework: for each student a few rows like the teacher's, and questions to work by hand."""
