from tests.docs.given import PROMPTS

CONFTEST = """
import pytest

from my_tts import speak

@pytest.fixture
def vox_model():
    return speak
"""


def prepare(project, server):
    project.cases([{"id": "greeting", "text": PROMPTS["greeting"]}], "prompts.jsonl")
    project.write("conftest.py", CONFTEST)
