"""Gradient descent: its runs, its rates, and what can be said of them."""
