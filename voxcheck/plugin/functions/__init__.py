"""Plain test functions as part of a run."""
