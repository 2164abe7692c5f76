"""The model and the judges of the plain tests under suites/."""

import pytest

# These run when they are named: suites that the local judges do not pass, and those of real agents.
collect_ignore = ["suites/baseline", "suites/safety_judge.vox.yaml", "suites/live"]


@pytest.fixture(scope="session")
def vox_model():
    """What `voice_model` speaks with. `--vox-model` goes before it."""
    return {"use": "piper:en_US-ljspeech-medium", "noise_scale": 0, "noise_w_scale": 0}


@pytest.fixture(scope="session")
def vox_tasks():
    """The judges behind `expect` and `judge`, each with what qualifies it for a release."""
    return {
        "words": {"judge": "whisper:base", "qualified_by": "builtin:words"},
        "speaker": {"judge": "ge2e", "qualified_by": "builtin:speaker"},
    }


@pytest.fixture(scope="session")
def loaded_voice():
    """A model that the session loads, for suites that name `fixture:loaded_voice`."""
    from voxcheck.backends.piper import Piper

    return Piper(name="en_US-ljspeech-medium", noise_scale=0, noise_w_scale=0).speak
