"""Starting a Prefect server, and reporting to it."""
