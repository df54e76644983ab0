"""Dictionary forms."""
