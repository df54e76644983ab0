"""The phonetic signal: which words sound alike."""
