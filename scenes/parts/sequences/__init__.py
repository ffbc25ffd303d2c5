"""Runs of beats that several clips play."""
