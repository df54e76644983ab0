"""Reading the user's termbase, glossary or gold, in the formats of other tools and our own."""
