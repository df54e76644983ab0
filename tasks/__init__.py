"""One file per stage: read artifacts, call the library, write an artifact."""
