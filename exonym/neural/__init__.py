"""Fetching, converting and running Hugging Face networks."""
