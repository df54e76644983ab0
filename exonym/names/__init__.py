"""Name similarity and transliteration."""
