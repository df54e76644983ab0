"""Measures against gold."""
