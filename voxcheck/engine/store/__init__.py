"""Answers that are kept. A change here can empty users' stores, and tests/compat will say so."""
