"""A real compatible server: `transformers serve`, with SmolLM2-135M-Instruct."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.services.server import KEY
from tests.services.vendors import asking, tone
from voxcheck.backends import make_backend
from voxcheck.core.chat import Chat
from voxcheck.core.errors import Fatal, Unscored
from voxcheck.engine.requests.session import with_calls

SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    program = Path(sys.executable).with_name("transformers")
    options = f"--host 127.0.0.1 --port {port} --device cpu --dtype float32".split()
    log = tmp_path_factory.mktemp("serve") / "log"
    environment = {**os.environ, "OMP_NUM_THREADS": "1", "HF_HUB_DISABLE_UPDATE_CHECK": "1"}
    with (
        log.open("w") as stream,
        subprocess.Popen(
            [program, "serve", SMOL, *options], stdout=stream, stderr=stream, env=environment
        ) as process,
    ):
        try:
            deadline = time.monotonic() + 300
            while "Uvicorn running" not in log.read_text():
                assert process.poll() is None, log.read_text()
                assert time.monotonic() < deadline, log.read_text()
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()


def ask(address, request, name=SMOL, **settings):
    spec = {"use": f"openai:{name}", "base_url": address, "api_key": KEY, "temperature": 0}
    backend = make_backend({**spec, "max_tokens": 40, "retries": 0, **settings}, Chat, None)
    return with_calls(lambda calls: calls.ask(backend, request))


def test_it_answers_with_usage_and_no_version_beyond_the_name(address):
    reply = ask(address, asking("What is the capital of France?"))
    assert "Paris" in reply.value["text"]
    assert (reply.value["flaw"], reply.version) == (None, SMOL)
    assert reply.usage["input_tokens"] > reply.usage["output_tokens"] > 0


def test_a_reply_that_runs_out_of_tokens_is_cut_off(address):
    assert ask(address, asking("Tell a long story."), max_tokens=3).value["flaw"] == "cut off"


def test_another_models_name_stops_the_run(address):
    with pytest.raises(Fatal, match="no such model"):
        ask(address, asking("Hello"), name="another")


def test_audio_is_not_sent_to_a_text_model(address):
    with pytest.raises(Unscored, match="does not hear audio"):
        ask(address, asking("Who speaks?", tone()))
