"""Running imports and clustering jobs. The jobs table is the truth, and Dask only runs things."""
