"""Running many jobs, as processes on this machine or on a Dask cluster."""
