"""Mutation testing for gates: plant each fault, and see whether a gate fails."""
