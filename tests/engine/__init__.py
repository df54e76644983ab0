"""A package, so that the stack can end with its last test."""
