"""English, with the many ways in which people read its numbers, codes and addresses."""
