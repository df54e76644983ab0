"""Checking translations against a glossary of names."""
