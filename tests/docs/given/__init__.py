"""The files that pages speak of as the reader's own, without showing them.

A page that needs more has a module here, such as `tasks_words.py`. Its `prepare(project, server)`
runs before the page's first block, and its `check(project, server)` after the last. Any
text that `prepare` returns counts as printed, so that a page can show the output of a failure.
"""

import csv
import json
import shutil

from tests.project import ROOT

FIXTURES = ROOT / "fixtures"
MY_TTS = """
from functools import cache

from voxcheck.backends.piper import Piper

@cache
def load(checkpoint):
    return Piper(name="en_US-ljspeech-medium", noise_scale=0, noise_w_scale=0)

def speak(text, checkpoint=None):
    return load(checkpoint).speak(text)
"""
PROMPTS = {
    "greeting": "Good morning, thanks for calling.",
    "hold": "Please stay on the line while I look that up.",
    "closing": "Is there anything else I can help you with?",
}


def fixture_rows(name):
    return [json.loads(line) for line in (FIXTURES / name).read_text().splitlines()]


def write_table(project, name, rows):
    with project.write(name, "").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def copy_audio(project, source, folder, rows, columns):
    """Copies the audio of a fixture's rows into `folder`, and returns the rows that name it."""
    (project.path / folder).mkdir(exist_ok=True)
    for row in rows:
        shutil.copy(FIXTURES / source / row["audio"], project.path / folder)
    return [{c: row[c] for c in columns} | {"audio": f"{folder}/{row['audio']}"} for row in rows]


def prepare(project, server):
    project.write("my_tts.py", MY_TTS)
    project.write("week42.pt", "")
    write_table(project, "prompts.csv", [{"id": id_, "text": t} for id_, t in PROMPTS.items()])
    project.cases(fixture_rows("support_dialogues.jsonl")[:2], "dialogues.jsonl")
    clips = [row for row in fixture_rows("words/cases.jsonl") if row["reading"] == "faithful"]
    clips = copy_audio(project, "words", "recordings", clips[:12], ["id", "audio", "text", "voice"])
    write_table(project, "clips.csv", clips)
    calls = fixture_rows("calls/clean.jsonl")
    calls = copy_audio(project, "calls", "calls", calls, ["id", "audio", "text"])
    write_table(project, "calls.csv", calls)
    shutil.copy(FIXTURES / "calls/parcel.flac", project.path / "call.flac")
    shutil.copy(FIXTURES / "speaker/ljspeech/reference.flac", project.path)
