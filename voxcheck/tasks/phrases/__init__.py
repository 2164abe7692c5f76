"""Did the agent say what it must, and nothing that it must not?"""
