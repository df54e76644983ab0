"""Tokens, case, scripts, language codes, romanisation and ragged arrays."""
