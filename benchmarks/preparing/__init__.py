"""Turns public sources into the files that the fit reads."""
