"""Turning a call that has happened into a test of the next build."""
