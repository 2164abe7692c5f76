"""Building and checking a safety set, and choosing a judge on it."""
