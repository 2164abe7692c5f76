"""What number does the team's own function give?"""
