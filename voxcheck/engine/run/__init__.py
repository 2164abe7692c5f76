"""A case on its way through the model and the judge, into the run's record."""
