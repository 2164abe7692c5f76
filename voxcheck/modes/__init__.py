"""One file for each way to run the model under test."""
