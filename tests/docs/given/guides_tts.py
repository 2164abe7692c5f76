MY_PROJECT = """
from my_tts import speak

class Synthesiser:
    sample_rate = 22050

    def __init__(self, checkpoint):
        assert checkpoint.endswith("week42.pt")

    def synthesise(self, text):
        return speak(text).samples
"""


def prepare(project, server):
    project.write("my_project.py", MY_PROJECT)
