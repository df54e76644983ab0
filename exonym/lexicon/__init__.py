"""From mentions to scored entries, and corrections."""
