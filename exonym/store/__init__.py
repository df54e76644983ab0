"""Files on fsspec, and the artifacts, keys and leases among them."""
