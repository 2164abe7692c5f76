"""From a suite to its jobs, and from specs to back ends. No audio is opened and no model runs."""
