"""Did the agent call the right tools, and leave the right state behind?"""
