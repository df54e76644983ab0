"""Starting and stopping the Prefect server and the Dask cluster."""
