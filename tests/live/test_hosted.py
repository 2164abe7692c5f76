"""The real SDKs against loopback servers."""

import json

import pytest
import trustme

from tests.live import calling
from tests.live.calling import INTERRUPT, SAY, events, logged, measured, served

KEY = "dummy-key-123456"
BOOK = {"name": "book", "arguments": {"guests": 5}}


def call(project, model, env=None):
    project.write("tools.py", "def book(guests, case):\n    return {'table': guests * 2}\n")
    tool = {"name": "book", "description": "Books a table", "function": "tools:book"}
    model |= {"api_key": KEY, "tools": [tool], "instructions": "{}", "prices": {"input_tokens": 1}}
    cases = {
        "interrupted": {"script": [SAY, INTERRUPT]},
        "books": {"script": [SAY], "instructions": json.dumps({"tool": BOOK, "seconds": 0.5})},
        "fails": {"script": [SAY], "instructions": json.dumps({"mode": "fails"})},
    }
    calling.write(project, model, cases)
    result = calling.run(project, env=env)
    case = result.case("interrupted")
    assert case["outcome"] == "hit", case["cause"]
    assert measured(case, "response_latency") == pytest.approx([0.5, 0.5], abs=0.12)
    assert measured(case, "time_to_yield") == pytest.approx([0.3], abs=0.12)
    said = events(case, "transcript")[0]
    assert (said["text"], said["data"]) == ("We are all ready.", {"role": "agent"})
    (made,) = events(result.case("books"), "tool_call")
    assert (made["text"], made["data"]) == (
        "book",
        {"arguments": {"guests": 5}, "result": {"table": 10}},
    )
    assert result.case("fails")["fault"] == "unmeasured"
    assert logged(case)[0]["key"].endswith("[key]")
    assert KEY not in (result.out / "cases.jsonl").read_text() + json.dumps(result.run)
    return result


def test_realtime(project):
    model = {"use": "realtime:tiny", "base_url": "http://127.0.0.1:{port}/v1", "voice": "ash"}
    result = call(project, model | {"start": served("realtime")})
    first, *sent = logged(result.case("interrupted"))
    assert first["path"] == "/v1/realtime?model=tiny"
    assert first["session"]["audio"]["output"]["voice"] == "ash"
    assert first["session"]["tools"][0]["description"] == "Books a table"
    (cut,) = [event for event in sent if event.get("type") == "conversation.item.truncate"]
    assert cut["audio_end_ms"] == pytest.approx(700, abs=150)
    answered, asked = logged(result.case("books"))[1:3]
    assert (answered["item"]["output"], asked["type"]) == ('{"table": 10}', "response.create")
    assert "The server had an error" in result.case("fails")["cause"]
    assert result.run["calls"]["realtime:tiny"]["usage"]["output_tokens"] == 60


def test_gemini_live(project):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(project.path / "ca.pem")
    certificate = authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem
    certificate.write_to_path(project.path / "server.pem")
    model = {"use": "gemini-live:tiny", "base_url": "https://127.0.0.1:{port}"}
    model["start"] = served("gemini", "server.pem")
    result = call(project, model, {"SSL_CERT_FILE": str(project.path / "ca.pem")})
    first, answered = logged(result.case("books"))[:2]
    assert first["setup"]["model"] == "models/tiny"
    assert '"response": {"table": 10}' in json.dumps(answered)
    assert "Internal error" in result.case("fails")["cause"]
