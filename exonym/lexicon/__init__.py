"""From mentions to entries, and the files that hold them."""
