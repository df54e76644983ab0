"""The lexical, semantic and phonetic signals, and θ."""
