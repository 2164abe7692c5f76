import json

from tests.docs.given import PROMPTS
from tests.services.vendors import GEMINI


def prepare(project, server):
    project.cases([{"id": "greeting", "text": PROMPTS["greeting"]}], "prompts.jsonl")
    for name in ("reference.flac", "call.flac"):
        project.write(f"fixtures/{name}", "").write_bytes((project.path / name).read_bytes())
    server.play(GEMINI.says(json.dumps({"reason": "It says Friday.", "met": True})))


def check(project, server):
    assert len(server.received) == 1
