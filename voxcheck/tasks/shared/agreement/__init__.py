"""Holding a judge's scores against people's ratings, for every task that scores on a scale."""
