"""The semantic signal: which words mean the same."""
