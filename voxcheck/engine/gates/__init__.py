"""From scored cases to verdicts, with the judge's qualification and the baseline."""
