"""Getting a request to a back end: batching, limits, retries, the budget and the cluster."""
