"""Named run settings, as TOML files."""
