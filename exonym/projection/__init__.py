"""From links and scores to spans of the translation."""
