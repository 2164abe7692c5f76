"""Calling a live agent: the script, the line, and one file for each transport."""
