"""The dispatcher, on back ends that are defined here."""

import asyncio
import threading
from functools import cached_property
from typing import ClassVar

import pytest

from tests.engine.harness import measure
from tests.project import tone
from voxcheck import Clip
from voxcheck.core.backend import Backend
from voxcheck.core.errors import Crash, Fatal, Outage, Unscored
from voxcheck.core.requests import Reply, Transcribe
from voxcheck.engine.requests.session import with_calls
from voxcheck.engine.store.encoding import digest


class Echo(Backend):
    serves = (Transcribe,)
    batches: ClassVar[list] = []
    hang: ClassVar = threading.Event()

    tone: str = "plain"

    def fingerprint(self):
        return "weights"

    def run(self, requests):
        words = [request.language for request in requests]
        self.batches.append(words)
        if "hang" in words:
            self.hang.wait(30)
        for word, error in {"bad": ValueError, "fatal": Fatal, "busy": Outage}.items():
            if word in words:
                raise Outage(word, wait=0) if error is Outage else error(word)
        return [Reply((word, Clip(tone(), 16000))) for word in words]


@pytest.fixture
def ask(tmp_path):
    Echo.batches.clear()
    clip = Clip(tone(), 16000)

    def ask(backend, *words):
        async def work(calls):
            asked = (calls.ask(backend, Transcribe(clip, word)) for word in words)
            return await asyncio.gather(*asked, return_exceptions=True)

        return with_calls(work, tmp_path)

    return ask


def test_requests_are_batched_and_never_repeated(ask):
    ask(Echo(batch_size=2), "a", "b", "a", "c")
    assert Echo.batches == [["a", "b"], ["c"]]


def test_a_stored_answer_equals_a_fresh_one_but_for_its_timing(ask):
    (fresh,), (stored,) = ask(Echo(), "a"), ask(Echo(), "a")
    assert fresh.value == stored.value == ["a", Clip(tone(), 16000)]
    assert (fresh.seconds is None, stored.seconds is None) == (False, True)


def test_keys_cover_settings_but_not_how_requests_are_sent(ask):
    for backend in (Echo(), Echo(batch_size=8, concurrency=4, timeout=5), Echo(tone="warm")):
        ask(backend, "a")
    assert Echo.batches == [["a"], ["a"]]


def test_one_bad_request_does_not_take_its_batch_along(ask):
    outcomes = ask(Echo(batch_size=3), "a", "bad", "c")
    assert [type(outcome) for outcome in outcomes] == [Reply, Crash, Reply]


def test_a_fatal_error_stops_all_later_requests(ask):
    outcomes = ask(Echo(), "fatal", "b", "c")
    assert [type(outcome) for outcome in outcomes] == [Fatal] * 3
    assert Echo.batches == [["fatal"]]


def test_an_outage_is_retried_and_then_left_unscored(ask):
    (outcome,) = ask(Echo(retries=2), "busy")
    assert (type(outcome), len(Echo.batches)) == (Unscored, 3)


def test_a_hang_meets_the_time_out_and_others_go_on(ask):
    hung, after = ask(Echo(timeout=2), "hang", "b")
    Echo.hang.set()
    assert (type(hung), type(after)) == (Crash, Reply)
    assert "no answer within 2 s" in str(hung)


def test_a_store_that_cannot_be_written_only_warns(tmp_path, capsys):
    (tmp_path / "file").touch()
    request = Transcribe(Clip(tone(), 16000), "a")
    assert with_calls(lambda calls: calls.ask(Echo(), request), tmp_path / "file").value[0] == "a"
    assert "cannot be written" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("answers", "outcome", "agreement"),
    [
        ([[], [], []], "hit", 1),
        ([[1], [], []], "hit", 1 / 3),
        ([[], [1]], "miss", 0),
        (["?", [], []], "hit", 1 / 3),
        (["?", "?", []], "unscored", 0),
    ],
)
def test_a_judges_repeats_vote(tmp_path, answers, outcome, agreement):
    left = list(answers)
    judge = {"use": lambda case: left.pop(), "repeats": len(answers)}
    task = {"judge": judge, "gates": {"self_agreement": {"min": 0}, "consistent_rate": {"min": 0}}}
    result = measure(tmp_path, cases=[{"id": "a"}], tasks={"speaker": task})
    assert (result.case("a").outcome, left) == (outcome, [])
    assert result.gate("self_agreement").value == pytest.approx(agreement)


def test_a_cached_property_does_not_change_the_keys():
    class Lazy(Echo):
        @cached_property
        def client(self):
            return object()

    backend = Lazy()
    before = digest(backend)
    assert (backend.client is not None, digest(backend)) == (True, before)
