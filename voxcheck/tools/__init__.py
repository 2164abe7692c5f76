"""Set builders, calibration and other commands that no test run imports."""
