"""Starting a Dask cluster, and computing on it."""
