"""Building a set for the signal task."""
