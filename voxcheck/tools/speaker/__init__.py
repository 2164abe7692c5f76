"""Building a speaker set, and calibrating an embedder."""
