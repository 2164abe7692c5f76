"""Building a set for the awareness task."""
