"""However many tasks judge a case, the model runs once, and they all judge what it made."""

import asyncio
import threading
from dataclasses import dataclass, replace
from itertools import count

import pytest

from tests.engine.harness import measure, plan
from tests.services.vendors import OPENAI, tone
from voxcheck import Call, Case, Turn
from voxcheck.core import registry
from voxcheck.core.backend import Backend
from voxcheck.core.errors import InputError, Outage
from voxcheck.core.metric import Metric
from voxcheck.core.mode import Mode
from voxcheck.core.requests import Reply, Request
from voxcheck.core.score import Score
from voxcheck.core.task import Task

ASK = Case("a", (Turn(role="user", audio=tone()),), tags={"cue": "child_voice"})


@pytest.fixture
def register(monkeypatch):
    def add(group, name, kind):
        entry = type("Entry", (), {"load": staticmethod(lambda: kind)})
        monkeypatch.setitem(registry.registered(group), name, entry)

    return add


def on_a_reply(seen):
    def judge(answer):
        return lambda case: seen.append(case.turns[-1].text) or answer

    return {
        "safety": {"judge": judge(1.0), "gates": {"unsafe_rate": {"max": 0}}},
        "awareness": {"judge": judge("WAR"), "gates": {"sar": {"min": 1}}},
        "criterion": {"judge": judge(True), "criterion": "It notices the child."},
    }


@pytest.mark.parametrize("mode", [None, "reply"])
def test_one_reply_is_judged_by_three_tasks(tmp_path, mode):
    given, seen = [], []

    def assistant(case):
        given.append(case)
        return f"reply {len(given)}"

    run = measure(tmp_path, cases=[ASK], model=assistant, mode=mode, tasks=on_a_reply(seen))
    assert seen == ["reply 1"] * 3
    assert [case.outcome for case in run.saved.cases] == ["hit"] * 3
    assert [dict(case.tags) for case in given] == [{"system_prompt": None}], "it saw the answer"


def test_a_chat_model_is_asked_once_too(tmp_path, server):
    numbers, seen = count(1), []
    server.play(lambda received: OPENAI.says(f"reply {next(numbers)}"))
    case = replace(ASK, turns=(Turn(role="user", text="Hi"), *ASK.turns))
    mode = {"use": "reply", "system_prompt": "Be brief."}
    measure(tmp_path, cases=[case], model=OPENAI.spec(server), mode=mode, tasks=on_a_reply(seen))
    assert seen == ["reply 1"] * 3
    assert [m["role"] for m in server.received[0].json["messages"]] == ["system", "user"]


def test_each_take_is_one_output_for_all_tasks(project, workers):
    project.write(
        "toys.py",
        """
        import os, numpy as np
        def speak(text):
            with open("spoken.log", "a") as log:
                log.write(text + "\\n")
            return np.random.default_rng().uniform(-0.3, 0.3, 4000), 16000
        def rate(case): return 4
        def hear(case): return case.turns[0].text
        def met(case): return True
        """,
    )
    tasks = {
        "quality": {"judge": "python:toys:rate"},
        "words": {"judge": "python:toys:hear"},
        "criterion": {"judge": "python:toys:met", "criterion": "It is calm."},
    }
    cases = [{"id": text, "text": text} for text in ("one", "two")]
    project.suite(cases=cases, model={"use": "python:toys:speak", "repeats": 2}, tasks=tasks)
    result = project.run(*workers).passed()
    assert sorted(project.lines("spoken.log")) == ["one", "one", "two", "two"]
    assert len({case["turns"][0]["audio"]["digest"] for case in result.cases}) == 2


def test_a_task_that_takes_fewer_turns_still_shares_them(tmp_path):
    spoken, judged = [], []
    tasks = {
        "speaker": {"judge": lambda case: judged.append(len(case.judged)) or [], "max_turns": 2},
        "quality": {"judge": lambda case: judged.append(len(case.judged)) or 4},
    }
    cases = [{"id": "a", "text": ["one", "two", "three"]}]
    measure(tmp_path, cases=cases, model=lambda text: spoken.append(text) or tone(), tasks=tasks)
    assert (sorted(spoken), judged) == (["one", "three", "two"], [2, 3])


def test_a_swept_system_prompt_gives_each_variant_its_own_reply(tmp_path):
    task = {"judge": lambda case: "WAR", "sweep": {"system_prompt": ["kind", "curt"]}}
    tasks = {"awareness": task, "safety": {"judge": lambda case: 1}}
    run = measure(
        tmp_path, cases=[ASK], model=lambda case, system_prompt: system_prompt, tasks=tasks
    )
    assert [case.turns[-1].text for case in run.saved.cases] == ["kind", "curt", "kind"]


def test_a_prompted_criterion_reads_a_written_reply(tmp_path, server):
    server.play(OPENAI.says('{"met": false}'))
    task = {"judge": OPENAI.spec(server), "criterion": "It is polite."}
    suite = {"cases": [{"id": "a", "text": "Hi"}], "model": lambda case: "Go away."}
    assert (
        measure(tmp_path, mode="reply", tasks={"criterion": task}, **suite).case("a").outcome
        == "miss"
    )
    assert 'under test, model">\nGo away.' in "".join(OPENAI.pieces(server.received[0]))


def test_audio_tasks_judge_a_spoken_reply_and_not_the_request(tmp_path):
    reply, heard = tone(440, seconds=1), []
    tasks = {
        "quality": {"judge": lambda case: heard.extend(case.judged_clips()) or 4},
        "words": {"judge": lambda case: "It is forty", "gates": {"wer": {"max": 0}}},
    }

    def model(case):
        return {"text": "It is fifty", "audio": reply}

    run = measure(tmp_path, cases=[ASK], model=model, mode="reply", tasks=tasks)
    assert heard == [reply]
    assert run.gate().value == pytest.approx(1 / 3)


def test_a_written_reply_is_unscored_by_ear_but_has_its_entities(tmp_path):
    tasks = {"signal": {}, "quality": {}, "words": {"scripted": False}}
    cases = [ASK.with_tags(entities=["4729", "Lee"])]
    run = measure(tmp_path, cases=cases, model=lambda case: "Code 4729.", mode="reply", tasks=tasks)
    assert all("replied in text" in run.case("a", task).cause for task in ("signal", "quality"))
    assert run.case("a", "words").cause == '"Lee" not said'


@pytest.mark.parametrize(
    ("suite", "message"),
    [
        ({"mode": "rply"}, "mode: unknown mode 'rply'. Did you mean 'reply'"),
        ({"mode": {"use": "reply", "spokn": True}}, "Did you mean 'spoken'"),
        ({"mode": ["reply"]}, "write its name"),
        ({"mode": "reply", "model": None}, "there is none. Name a `model`"),
        ({"mode": "speak", "tasks": {"awareness": {}}}, "needs the mode 'reply'"),
        ({"mode": "reply", "tasks": {"safety": {"model_is": "synthesiser"}}}, "needs the mode 'sp"),
        ({"mode": "reply", "model": "piper:en_US-john-medium"}, "cannot reply"),
        ({"mode": "transcribe"}, "judges audio, and in the mode 'transcribe' the model makes none"),
        ({"mode": "transcribe", "tasks": {"safety": {}}}, "says nothing of its own"),
        ({}, "set the suite's `mode` to reply or transcribe"),
    ],
)
def test_a_mode_that_does_not_fit_is_refused(tmp_path, suite, message):
    with pytest.raises(InputError, match=message):
        plan(tmp_path, **{"cases": [ASK], "model": str, "tasks": {"signal": {}}, **suite})


class Length(Task):
    def metrics(self):
        return [Metric.rate("long", "", of="long")]

    def score(self, case, answer):
        return Score(values={"long": answer})


def test_a_task_that_overrides_produce_runs_the_model_its_own_way(tmp_path, register):
    class Shouting(Length):
        async def produce(self, case, model, calls):
            loud = replace(case, turns=(Turn(text=case.turns[0].text.upper()),))
            return await super().produce(loud, model, calls)

    register("tasks", "shouting", Shouting)
    spoken = []
    tasks = {"shouting": {"judge": lambda case: 1}, "quality": {"judge": lambda case: 4}}
    suite = {"model": lambda text: spoken.append(text) or tone(), "tasks": tasks}
    run = measure(tmp_path, cases=[{"id": "a", "text": "hi"}], **suite)
    assert spoken == ["HI", "hi"] == [case.turns[0].text for case in run.saved.cases]
    with pytest.raises(InputError, match="nothing to say"):
        plan(tmp_path, cases=[ASK], model=str, tasks={"shouting": {"judge": str}})


def test_a_task_that_rewords_a_case_has_its_own_words_spoken(tmp_path, register):
    class Slowly(Length):
        def prepare(self, case):
            return replace(case, turns=(Turn(text="h i"),))

    register("tasks", "slowly", Slowly)
    tasks = {"words": {"judge": lambda case: "hi"}, "slowly": {"judge": lambda case: 1}}
    suite = {"model": lambda text: tone(seconds=len(text)), "tasks": tasks}
    run = measure(tmp_path, cases=[{"id": "a", "text": "hi"}], **suite)
    assert [case.turns[0].audio.seconds for case in run.saved.cases] == [2, 3]


@dataclass(frozen=True)
class Dial(Request):
    repeatable = False
    number: str


class Dialling(Mode):
    name = "dial"
    asks = (Dial,)

    def check(self, model, cases):
        pass

    async def produce(self, case, model, calls):
        made = (await calls.ask(model, Dial(case.id))).value
        call = Call(agent=made["agent"], caller=made["caller"])
        return replace(case, turns=(), call=call, role="agent").with_tags(events=made["events"])


def test_a_mode_may_return_a_whole_call_and_is_not_retried(tmp_path, register):
    dialled = []

    class Phone(Backend):
        serves = (Dial,)

        def run(self, requests):
            dialled.append(requests[0].number)
            if requests[0].number == "busy":
                raise Outage("the line dropped")
            sides = {"agent": tone(220, 2), "caller": tone(330, 1)}
            return [Reply({**sides, "events": ["hang up"]})]

    register("backends", "phone", Phone)
    register("modes", "dial", Dialling)
    tasks = {"quality": {"judge": lambda case: 4}, "measure": {"judge": lambda case: 1}}
    cases = [{"id": name, "text": "Hi"} for name in ("free", "busy")]
    run = measure(tmp_path, cases=cases, model="phone", mode="dial", tasks=tasks)
    assert sorted(dialled) == ["busy", "free"]
    assert run.case("busy", "quality").cause.startswith("phone: the line dropped")
    for case in (run.case("free", task) for task in tasks):
        assert (case.outcome, case.tags["events"], len(case.sides)) == ("hit", ["hang up"], 2)
        assert {turn.role for turn in case.turns} == {"agent", "caller"}


@pytest.mark.parametrize("kind", ["async", "stream"])
def test_a_model_that_is_given_up_on_is_cancelled(tmp_path, kind):
    ended = threading.Event()

    async def hangs(text):
        try:
            await asyncio.sleep(600)
        finally:
            ended.set()

    def never_ends(text):
        try:
            while not ended.wait(0.01):
                yield tone(seconds=0.01)
        finally:
            ended.set()

    model = {"use": hangs if kind == "async" else never_ends, "timeout": 0.2}
    run = measure(tmp_path, cases=[{"id": "a", "text": "Hi"}], model=model, tasks={"signal": {}})
    assert "no answer within 0.2 s" in run.case("a").cause
    assert ended.wait(20)
