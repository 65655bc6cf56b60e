"""Fits on Dask frames. Each partition goes through the same design and solver code."""
