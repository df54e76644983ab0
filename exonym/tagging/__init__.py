"""English name tagging."""
