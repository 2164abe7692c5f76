"""Does it speak at a human pace and pitch, without long silences?"""
