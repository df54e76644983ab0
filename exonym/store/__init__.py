"""Artifacts and published results on an fsspec file system."""
