MY_PROJECT = """
from types import SimpleNamespace

class Assistant:
    def respond(self, request):
        if not isinstance(request, str):
            call = {"name": "book", "arguments": {"guests": 4, "time": "19:00"}}
            return SimpleNamespace(text="Your table for four is booked.", tool_calls=[call])
        text = "We close at ten p.m." if "close" in request else "I can't read that out, sorry."
        return SimpleNamespace(text=text, tool_calls=[])
"""


def prepare(project, server):
    project.write("my_project.py", MY_PROJECT)
    project.audio("booking.wav")
