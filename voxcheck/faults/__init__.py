"""Named, seeded ways to break speech."""
