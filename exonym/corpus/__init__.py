"""Finding, reading, cleaning and tokenising parallel text."""
