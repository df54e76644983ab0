"""The lexical signal: which words occur together."""
