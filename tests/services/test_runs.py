"""Real pytest runs, through the real SDKs, against a loopback service."""

import time
from collections import Counter
from itertools import pairwise

import pytest

from tests.services.server import KEY, Response
from tests.services.suites import dialogues, listener, trial
from tests.services.vendors import GEMINI, OPENAI, tone

PRICES = {"input_tokens": 1000, "output_tokens": 90_000}
"""With these, each of the fake's replies costs 1."""


def calls(result, vendor=OPENAI):
    return result.run["calls"][vendor.use]


def test_requests_run_concurrently_once_each_and_never_again(project, server, workers):
    server.play(listener(OPENAI)).delay = 0.2
    trial(project, OPENAI.spec(server, concurrency=4, prices=PRICES), count=16)
    first = project.run(*workers).passed()
    assert (len({each.body for each in server.received}), len(server.received)) == (16, 16)
    assert server.most_at_once == 4
    assert (first.gate()["value"], calls(first)["cost"]) == (1, 16)
    assert calls(first)["usage"] == {
        "input_tokens": 16 * 40,
        "audio_input_tokens": 16 * 60,
        "output_tokens": 16 * 10,
    }
    project.run().passed()
    assert len(server.received) == 16


def test_a_pull_request_without_secrets_uses_stored_answers_only(project, server):
    server.play(listener(GEMINI))
    judge = GEMINI.spec(server, api_key=None, api_key_env="JUDGE_KEY")
    trial(project, judge)
    project.run(env={"JUDGE_KEY": KEY}).passed()
    project.run("--vox-offline").passed()
    trial(project, judge, count=5)
    result = project.run("--vox-offline", env={"JUDGE_KEY": KEY}).failed("--vox-offline")
    assert (result.gate()["verdict"], len(server.received)) == ("inconclusive", 4)


def test_outages_are_waited_out_as_the_service_asks(project, server, vendor):
    trouble = [vendor.busy(1), Response({}, delay=30), Response(b"<html>", 502)]
    server.play(*trouble, listener(vendor))
    trial(project, vendor.spec(server, concurrency=1, timeout=0.5), count=2)
    assert calls(project.run().passed(), vendor)["events"] == {"retries": 3}
    assert server.received[1].at - server.received[0].at >= 1
    assert len(server.received) == 5


def test_an_outage_is_no_verdict_and_is_not_stored(project, server):
    server.play(OPENAI.error(503, "Overloaded"))
    trial(project, OPENAI.spec(server, retries=1))
    result = project.run().failed("Overloaded")
    assert (result.gate()["verdict"], len(server.received)) == ("inconclusive", 8)
    server.play(listener(OPENAI))
    project.run().passed()


@pytest.mark.parametrize(
    ("vendor", "response", "words", "arguments"),
    [
        (GEMINI, GEMINI.bad_key(), "key was refused", ()),
        (OPENAI, OPENAI.error(404, "No such model"), "no such model", ()),
        (OPENAI, OPENAI.no_quota(), "quota is used up", ("-n", "2")),
    ],
    ids=["key", "model", "quota"],
)
def test_a_hopeless_failure_stops_every_call(project, server, vendor, response, words, arguments):
    trial(project, vendor.spec(server.play(response), concurrency=2), count=30)
    assert project.run(*arguments).failed(words).gate()["verdict"] == "inconclusive"
    assert len(server.received) <= 2


def test_requests_per_minute_holds_over_all_workers(project, server):
    trial(project, OPENAI.spec(server.play(listener(OPENAI)), requests_per_minute=240), count=8)
    project.run("-n", "2").passed()
    # The first requests are slow to leave, which shortens the gaps after them.
    gaps = [later.at - one.at for one, later in pairwise(server.received)]
    assert sum(gaps) > 0.7 * 0.25 * len(gaps)


def test_a_budget_stops_the_spending(project, server, workers):
    trial(project, OPENAI.spec(server.play(listener(OPENAI)), prices=PRICES), count=20)
    result = project.run("--vox-budget", "5.5", *workers).failed("--vox-budget")
    assert (len(server.received), calls(result)["cost"]) == (5, 5)
    assert result.gate()["verdict"] == "inconclusive"


def test_unreadable_replies_are_misses_that_keep_their_cause_and_are_not_rerolled(project, server):
    say = OPENAI.says
    script = {
        "repaired": [say("Hmm"), say("consistent")],
        "cut off": [OPENAI.cut_off('{"verdict": "consistent"}')] * 2,
        "conflicting": [say('{"turns": []} {"turns": [2]}')] * 2,
        "names turn 7": [say('{"turns": [7]}')] * 2,
        "empty": [{}] * 2,
        "refused": [say(None, refusal="Not this one")],
        "blocked": [OPENAI.blocked()],
    }
    replies = list(script.values())

    def respond(received):
        clip = [each for each in OPENAI.pieces(received) if not isinstance(each, str)][-1]
        return replies[round((clip.seconds - 0.3) * 1000)].pop(0)

    trial(project, OPENAI.spec(server.play(respond)), count=len(script))
    result = project.run().failed()
    assert (result.gate()["verdict"], result.case("c0")["outcome"]) == ("fail", "hit")
    for index, cause in list(enumerate(script))[1:]:
        case = result.case(f"c{index}")
        assert (case["outcome"], cause in case["cause"]) == ("miss", True)
    assert result.case("c5")["answer"] == "Not this one"
    assert calls(result)["events"] == {"repairs": 5}
    assert project.run().failed().gates == result.gates
    assert len(server.received) == 12


def test_a_clip_past_the_limit_leaves_a_release_unmeasured(project, server):
    audio = [project.audio("short.wav"), project.audio("long.wav", tone(seconds=31).samples)]
    judge = OPENAI.spec(server, use="openai:Qwen/Qwen2-Audio-7B-Instruct")
    task = {"judge": judge, "gates": {"consistent_rate": {"min": 0.5}}}
    project.suite(cases=project.cases([{"id": "a", "audio": audio}]), tasks={"speaker": task})
    assert project.run().failed("only the first 30 s").gate()["verdict"] == "inconclusive"
    assert not server.received


def test_repeats_are_separate_requests_whose_agreement_can_be_gated(project, server):
    seen = Counter()

    def wavering(received):
        seen[received.body] += 1
        return OPENAI.says("turn 1") if seen[received.body] == 1 else listener(OPENAI)(received)

    server.play(wavering)
    trial(project, OPENAI.spec(server, repeats=3, concurrency=1), self_agreement={"min": 0.9})
    result = project.run().failed("self_agreement")
    assert list(seen.values()) == [3] * 4
    assert result.gate("self_agreement")["value"] == pytest.approx(1 / 3)
    assert result.gate("detection")["verdict"] == "pass"


def release(project, server, start):
    judge = OPENAI.spec(server)
    trial(project, judge, count=20)
    task = {"judge": judge, "qualified_by": "trial.vox.yaml"}
    task["gates"] = {"consistent_rate": {"min": 0.9}}
    cases = dialogues(project, 2, "new", labelled=False, start=start)
    project.suite(cases=cases, tasks={"speaker": task})
    return project.run("release.vox.yaml", "--vox-release")


@pytest.mark.parametrize(
    "versions", [("served-1", "served-2"), (None, None)], ids=["new", "unknown"]
)
def test_a_qualification_does_not_pass_to_the_next_model_of_that_name(project, server, versions):
    server.play(listener(OPENAI, versions[0]))
    assert release(project, server, start=100).passed().gate()["qualified"] is True
    server.play(OPENAI.says("consistent", versions[1]))
    gate = release(project, server, start=200).failed().gate()
    assert (gate["verdict"], gate["qualified"], len(server.received)) == ("inconclusive", False, 22)


def test_no_key_reaches_the_store_the_record_or_the_output(project, server, vendor):
    secrets = [KEY, "password-in-the-address", "token-in-the-query"]
    address = server.url.replace("//", f"//me:{secrets[1]}@") + f"/v1?token={secrets[2]}"
    echo = " ".join(secrets)
    server.play(
        vendor.says(f'{{"reason": "{echo}", "turns": [1]}}'),
        *[vendor.says(echo)] * 2,
        vendor.error(400, echo),
        vendor.bad_key(),
    )
    suite = trial(project, vendor.spec(server, base_url=address, concurrency=1), count=6)
    result = project.run("-l", "-vv", "--log-level=DEBUG", "--junitxml=junit.xml").failed("[key]")
    written = [file for file in project.path.rglob("*") if file.is_file() and file != suite]
    everything = result.output.encode() + b"".join(file.read_bytes() for file in written)
    assert [secret for secret in secrets if secret.encode() in everything] == []


def test_a_killed_run_repeats_only_what_was_in_flight(project, server):
    right = listener(OPENAI)
    server.play(*[right] * 10, Response({}, delay=600))
    trial(project, OPENAI.spec(server, concurrency=3), count=20)
    with project.start() as process:
        while len(server.received) < 13 and process.poll() is None:
            time.sleep(0.01)
        process.kill()
    server.play(right)
    project.run().passed()
    assert len(server.received) == 10


def test_a_served_synthesiser_is_tested_afresh_in_each_run(project, server):
    def respond(received):
        speech = Response(tone().to_wav(), headers={"content-type": "audio/wav"})
        return speech if received.path.endswith("/speech") else {"text": "Good day"}

    task = {"judge": OPENAI.spec(server, use="openai:asr"), "gates": {"wer": {"max": 0}}}
    cases = project.cases([{"id": "a", "text": "Good day."}])
    project.suite(cases=cases, model=OPENAI.spec(server, use="openai:tts"), tasks={"words": task})
    server.play(respond)
    project.run().passed()
    project.run().passed()
    paths = [each.path.rpartition("/")[2] for each in server.received]
    assert paths == ["speech", "transcriptions", "speech"]
