"""Commands on people's ratings."""
