"""What is known of each language. It lies in the TOML files here, and in no other package."""
