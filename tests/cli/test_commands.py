"""check, list, doctor and cache."""

import os
import time

import pytest

from tests.audio.encoded import RATE, speechlike
from tests.project import ROOT
from voxcheck import Clip
from voxcheck.cli import main
from voxcheck.core.registry import registered
from voxcheck.engine.store.disk import Store

CLEAN, CLIPPED = (str(ROOT / f"fixtures/signal/01-{name}.flac") for name in ("none", "clipping"))


@pytest.fixture
def voxcheck(project, monkeypatch, capsys):
    monkeypatch.chdir(project.path)

    def run(*arguments, status=0):
        found = main(arguments)
        output = "".join(capsys.readouterr())
        assert found == status, output
        return output

    return run


def test_check_tells_good_from_bad_from_unmeasured(voxcheck, project):
    assert "signal  ok" in voxcheck("check", CLEAN)
    assert "MISS      clipping at" in voxcheck("check", CLEAN, CLIPPED, status=1)
    project.write("bad/a.wav", "")
    assert "a.wav cannot be decoded: it is empty" in voxcheck("check", CLIPPED, "bad", status=2)
    assert sorted(file.name for file in project.path.iterdir()) == ["bad", "pytest.ini"]


def test_check_takes_the_text_from_an_option_or_from_beside_the_file(voxcheck, project):
    project.write("ears.py", "def hear(case):\n    return 'good day'")
    project.audio("a.wav")
    project.write("a.txt", "Good day!")
    words = "check", "--task", "words", "--judge", "python:ears:hear", "a.wav"
    assert "wer 0.000" in voxcheck(*words)
    assert "wer 0.500" in voxcheck(*words, "--text", "{Good} night", status=1)


def test_check_times_a_call_and_reads_raw_audio(voxcheck, project):
    call = str(ROOT / "fixtures/calls/parcel.flac")
    assert "response_latency 0.5" in voxcheck("check", call, "--agent-channel", "0")
    clip = Clip.from_file(CLEAN)
    (project.path / "a.pcm").write_bytes((clip.samples * 32768).astype("<i2").tobytes())
    assert "signal  ok" in voxcheck("check", "a.pcm", "--sample-rate", str(clip.rate))


def test_list_shows_all_that_is_registered(voxcheck):
    output = voxcheck("list")
    for name in (*registered("tasks"), *registered("backends"), "wer", "builtin:signal"):
        assert f"\n  {name} " in output
    assert "A case misses if its word error rate is above this" in voxcheck("list", "words")
    assert "Did you mean 'whisper'" in voxcheck("list", "wisper", status=2)


def test_doctor_says_that_a_key_is_set_and_never_what_it_is(voxcheck, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "dummy-key-for-this-test")
    monkeypatch.delenv("GEMINI_API_KEY", raising=False)
    monkeypatch.setattr("voxcheck.cli.extras.installed", lambda package: package != "av")
    output = " ".join(voxcheck("doctor").split())
    assert "OPENAI_API_KEY set" in output
    assert "GEMINI_API_KEY not set" in output
    assert "av missing For M4A" in output
    assert 'pip install ".[av]"' in output
    assert "dummy-key" not in output


def test_doctor_fails_on_a_store_that_cannot_be_written(voxcheck, project):
    project.write(".voxcheck", "a file is in the way")
    assert "problem: .voxcheck cannot be written" in voxcheck("doctor", status=1)


@pytest.fixture
def store(project):
    """An old and a new answer that share a clip, and an old one with a clip of its own."""
    store = Store(project.path / ".voxcheck", pytest.fail)
    shared, own = (Clip(speechlike(seed=seed), RATE) for seed in (0, 1))
    for key, clip in (("old", shared), ("older", own), ("new", shared)):
        for file in store.folder.rglob("*"):
            os.utime(file, (past := min(file.stat().st_mtime, time.time()) - 40 * 86400, past))
        store.put(key, {"value": clip})
    project.write(".voxcheck/notes.txt", "mine")
    return store


def kept(store):
    return [key for key in ("old", "older", "new") if store.get(key)]


def test_pruning_by_age_spares_the_audio_that_is_still_named(voxcheck, store):
    assert "holds 3 answer(s) and 2 clip(s)" in voxcheck("cache")
    assert "Removed 1 answer(s)" in voxcheck("cache", "prune", "--older-than", "60")
    assert "holds 1 answer(s) and 1 clip(s)" in voxcheck("cache", "prune")
    assert kept(store) == ["new"]


def test_pruning_by_size_drops_the_oldest(voxcheck, store):
    voxcheck("cache", "prune", "--max-megabytes", "0.05")
    assert kept(store) == ["new"]


def test_clearing_removes_only_what_the_store_wrote(voxcheck, store):
    assert "only prune takes a limit" in voxcheck("cache", "clear", "--older-than", "9", status=2)
    assert "is empty" in voxcheck("cache", "clear", "--vox-cache", str(store.folder))
    assert [file.name for file in store.folder.iterdir()] == ["notes.txt"]
