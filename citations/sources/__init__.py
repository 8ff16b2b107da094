"""One source record, a reader for each format, and the pool that merges them."""
