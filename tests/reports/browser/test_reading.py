"""Reading report.html in a real browser."""

import shutil
from itertools import pairwise

import numpy as np
import pytest

from tests.live import calling
from tests.project import ROOT, Project, tone
from tests.reports.browser.driver import until
from tests.reports.red_run import FORMULA, HOSTILE
from tests.reports.saving import clips, saved_run

RED, RED_REGION = "rgb(184, 38, 27)", "rgb(255, 107, 94)"
PHONE = (320, 700)


def listed(page):
    return page.texts(".case > summary b")


def link(task, case, variant=""):
    return f"#task=suite.vox.yaml::{task}&variant={variant}&case={case}"


@pytest.fixture(scope="session")
def mixed(tmp_path_factory):
    """Many kinds of task, each on the cases that it needs. Only `timing` and `swept` fail."""
    project, pages = Project(tmp_path_factory.mktemp("mixed")), {}

    def add(name, cases, **tasks):
        out = saved_run(project, cases=cases, tasks=tasks)
        pages[name] = shutil.copy(out / "report.html", project.path / f"{name}.html")

    voice = [f"{ROOT}/fixtures/speaker/john/{n}.flac" for n in (1, 2, 3)]
    voice = [shutil.copy(file, project.path) and file.rpartition("/")[2] for file in voice]
    scores = {"audio_clarity": "a hum", "speech_clarity": "slurred"}
    case = {
        "id": "one",
        "turns": [{"audio": each} for each in voice[:2]],
        "candidates": voice[1:],
        "masked_turn": 2,
        "scores": {name: {"score": 2, "justification": why} for name, why in scores.items()},
        "voices": {"inconsistent": [], "similarity": {"1": 0.9, "2": 0.7}},
        "picked": [1, 2],
    }
    add(
        "passing",
        [case],
        rubric={"judge": "recorded:scores", "gates": {"audio_clarity": {"min": 1.5}}},
        speaker={"judge": "recorded:voices", "gates": {"similarity": {"min": 0.5}}},
        speaker_choice={"judge": "recorded:picked"},
    )
    # Long enough to be embedded as MP3. The agent answers in time once, and then late.
    agent = np.zeros(16000 * 40, "f")
    agent[16000 * 38 : 16000 * 39] = tone(300, 1)
    project.audio("call.wav", np.column_stack([agent, agent * 0]))
    answer = {"caller": [[0, 1], [30, 33]], "agent": [[1.5, 29], [38, 39]]}
    gates = {"response_latency": {"max": 1}}
    call = {"id": "call", "audio": "call.wav", "agent_channel": 0, "answer": answer}
    add("timing", [call], timing={"judge": "recorded", "gates": gates})
    cases = clips(project, 12, answer=lambda n: 2 + n / 5, kind=lambda n: "ab"[n % 2])
    gate = {"min": 3.1, "by": "kind"}
    add("sliced", cases, quality={"judge": "recorded", "gates": {"mos": gate}})
    against = {"max_regression": 0.1, "against": {"channel": "clean"}}
    swept = {
        "judge": lambda case: 2 + 2 * (case.turns[0].audio.rate > 8000),
        "sweep": {"channel": ["clean", "telephone"]},
        "gates": {"mos": against},
    }
    add("swept", cases, quality=swept)
    return pages


def test_the_first_screen_says_what_failed_and_folds_what_passed(red, visit):
    page = visit(red.page)
    assert page.text("h1") == "✕ Fail"
    assert page.is_in_view("header")
    first = page.text("#failures li")
    assert "signal::defect_rate: the model is worse than the limit" in first
    assert "▶ holed dead air at 2.50" in first
    card = page.text(".gate")
    for fact in ("0.250", "max 0.1", "the baseline 0.250", "4 of 4 scored", "judge not checked"):
        assert fact in card
    assert page.text("#tally") == "4 gates: 2 fail, 1 inconclusive, 1 pass."
    assert (len(page.texts(".gate")), len(page.all(".gate"))) == (3, 4)
    assert set(listed(page)) == {"holed", "lost", HOSTILE}
    page.click("#more")
    assert {"clean", FORMULA} < set(listed(page))


def test_one_click_plays_the_bad_second_and_shows_it(red, visit):
    page = visit(red.page, size=(1100, 500))
    _, at = page.played(lambda: page.click("#failures a", "▶ holed"))
    assert at == pytest.approx(2.5, abs=0.1)
    assert page.is_in_view(".case[open] .lanes")
    assert page.played(lambda: page.click(".region"))[1] == pytest.approx(2.5, abs=0.1)
    lanes = page.find(".lanes")
    quarter = page.act().move_to_element_with_offset(lanes, -lanes.size["width"] // 4, 0).click()
    assert page.played(quarter.perform)[1] == pytest.approx(1, abs=0.1)
    assert "pytest 'release.vox.yaml::signal::case[holed]'" in page.text(".case[open]")
    page.click(".command button")
    until(lambda: page.text(".command button") == "Copied")


def test_a_case_plays_beside_its_baseline(red, visit):
    page = visit(red.page, "#task=release.vox.yaml::signal&case=holed")
    now, before = (page.box(f".pair .player:nth-child({n})") for n in (1, 2))
    assert (now["top"], now["right"] < before["left"]) == (before["top"], True)
    assert page.text(".gated") == "defect_rate 1 (1 in the baseline)"
    assert page.played(lambda: page.click(".pair > button"))[0] == "Audio, in the baseline"
    page.run("started[0].audio.currentTime = 3.9; started[0].audio.play()")
    assert until(lambda: page.run("return started[2]?.audio.ariaLabel")) == "Audio"


def test_a_case_plays_beside_the_variant_that_it_is_held_against(mixed, visit):
    page = visit(mixed["swept"])
    page.click("#failures a", "▶")
    assert page.text(".gated") == "mos 2 (4 in channel=clean)"
    assert page.texts(".pair .player b") == ["Audio", "Audio, in channel=clean"]


def test_filters_search_and_links(red, visit):
    page = visit(red.page)
    page.click(".links a", "Cases")
    assert page.text("#count") == "5 of 10 cases."
    page.choose("#task", "release.vox.yaml::words")
    page.choose("#outcome", "miss")
    assert listed(page) == [HOSTILE, "holed"]
    page.choose("#outcome", "All")
    page.choose("#tag", "voice")
    page.choose("#value", "joe")
    assert sorted(listed(page)) == ["holed", "lost"]
    page.fill("#search", "EVENING")
    page.click(".case > summary")
    assert (page.find("del").text, page.text("ins")) == ("morning", "evening")
    address = page.find(".command a").get_dom_attribute("href")
    assert visit(red.page, address).text(".case[open] > summary b") == "holed"
    page.fill("#search", "release.vox signal")
    assert page.text("#count") == "5 of 10 cases."
    assert "no case “gone”" in visit(red.page, address.replace("holed", "gone")).text("#unknown")
    assert page.is_in_view("#unknown")


def test_the_keyboard_moves_and_plays(red, visit):
    page = visit(red.page)
    page.press("/dead air")
    page.run("document.activeElement.blur()")
    page.press("j")
    assert page.played(lambda: page.press("p"))[1] == pytest.approx(2.5, abs=0.1)


def test_hostile_text_stays_text_and_nothing_overflows_a_phone(red, mixed, visit):
    for file, fragment in ((red.page, ""), (mixed["passing"], ""), (red.page, "#rate")):
        page = visit(file, fragment, size=PHONE)
        page.run("document.querySelector('#more').click()")
        for _ in range(2):
            page.run("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        page.find("audio")
        assert page.all("img") == []
        assert page.run("return document.body.scrollWidth - document.body.clientWidth") == 0


def test_a_miss_within_its_gate_is_not_alarming(mixed, visit):
    page = visit(mixed["sliced"])
    assert listed(page)[:2] == ["c0", "c2"]
    assert "c1" not in listed(page)
    page.choose("#outcome", "miss")
    colours = dict(zip(listed(page), page.style(".case .badge", "color"), strict=True))
    assert [id_ for id_, colour in colours.items() if colour == RED] == ["c0", "c2"]
    assert page.text(".case.allowed .badge + small") == "within limits"


def test_cumulative_charts_step(mixed, visit):
    line = visit(mixed["sliced"]).find("figure polyline").get_dom_attribute("points")
    corners = [point.split(",") for point in line.split()]
    assert len(corners) == 24
    assert all(x == next_x or y == next_y for (x, y), (next_x, next_y) in pairwise(corners))


def test_only_the_late_response_is_red_and_a_long_call_is_on_time(mixed, visit):
    page = visit(mixed["timing"])
    assert page.played(lambda: page.press("p"))[1] == pytest.approx(33, abs=0.1)
    colours = dict(zip(page.texts(".mark"), page.style(".mark", "color"), strict=True))
    assert colours["▶ response, 0.50 s, 1.00 s to 1.50 s"] != RED
    assert RED in colours.values()
    assert RED_REGION not in page.style(".region.normal", "borderLeftColor")
    assert RED_REGION in page.style(".region", "borderLeftColor")
    onset = """return document.querySelector(".player").tracks.then(([{ samples, rate }]) =>
        samples.findIndex((sample) => sample > 0.15) / rate)"""
    assert page.run(onset) == pytest.approx(38, abs=0.005)


def test_a_case_shows_what_its_task_knows(mixed, visit):
    page = visit(mixed["passing"], link("rubric", "one"))
    assert sorted(page.texts(".reasons li")) == ["audio_clarity: a hum", "speech_clarity: slurred"]
    assert visit(mixed["passing"], link("speaker", "one")).text(".gated") == "similarity 0.8"
    page = visit(mixed["passing"], link("speaker_choice", "one"))
    assert '["2.flac","3.flac"]' in page.text(".detail")
    assert page.texts(".detail > .player b") == ["candidates 1", "candidates 2"]
    assert str(mixed["passing"].parent) not in mixed["passing"].read_text()


def test_a_call_has_two_lanes_on_one_clock(project, visit):
    project.audio("agent.wav", np.concatenate([np.zeros(16000, "f"), tone(300, 1.5)]))
    project.audio("caller.wav", tone(200, 1, rate=8000), rate=8000)
    finding = {"defect": "clipping", "channel": 0, "start": 2.2, "end": 2.6}
    call = {"id": "call", "agent": "agent.wav", "caller": "caller.wav", "offset": 1}
    tasks = {"signal": {"judge": "recorded", "gates": {"defect_rate": {"max": 0}}}}
    out = saved_run(project, cases=[call | {"answer": [finding]}], tasks=tasks)
    page = visit(out / "report.html")
    assert page.played(lambda: page.press("p"))[1] == pytest.approx(2.2, abs=0.1)
    assert page.texts(".lane > small") == ["agent", "caller"]
    assert len(page.all(".lane:first-child .region")) == len(page.all(".region")) == 1
    region, lanes = page.box(".region"), page.box(".lanes")
    assert (region["left"] - lanes["left"]) / lanes["width"] == pytest.approx(2.2 / 3.5, abs=0.01)
    assert page.run("return started[0].audio.duration") == pytest.approx(3.5, abs=0.01)


@pytest.fixture(scope="session")
def checkpoints(tmp_path_factory):
    """A model's run against its last checkpoint, with a qualified judge, and then an audit."""
    project = Project(tmp_path_factory.mktemp("checkpoints"))
    model = f"""
        from voxcheck import Clip

        def speak(text, checkpoint):
            return Clip.from_file("{ROOT}/fixtures/speaker/john/" + text[-1] + ".flac")
    """
    project.write("tts.py", model)
    labelled = [
        {"id": f"c{n}", "audio": project.audio(f"{n}.wav", audio), "defect": defect}
        for n, (audio, defect) in enumerate([(np.clip(tone() * 9, -1, 1), "clipping")] * 2)
    ]
    project.suite("judge", cases=labelled, tasks={"signal": {"gates": {"recall": {"min": 0.9}}}})
    signal = {"gates": {"defect_rate": {"max": 0}}}
    checked = {"task": "signal", "qualified_by": "judge.vox.yaml"}
    checked["gates"] = {"defect_rate": {"max": 0, "advisory": True}}
    cases = [{"id": f"c{n}", "text": f"This is the line that has number {n}"} for n in (1, 2)]
    for week, flag in ((41, "--vox-out=last"), (42, "--vox-baseline=last")):
        model = {"use": "python:tts:speak", "checkpoint": f"week{week}.pt"}
        project.suite(cases=cases, model=model, tasks={"signal": signal, "checked": checked})
        project.run("release.vox.yaml", flag).passed()
    return project.run("release.vox.yaml", "--vox-audit", "-k", "clipping or too_fast").passed().out


def test_models_are_named_and_checks_are_one_click_from_a_gate(checkpoints, visit):
    page = visit(checkpoints / "report.html")
    model, baseline, _ = page.texts("#about dd")
    assert model == "python:tts:speak (checkpoint=week42.pt)"
    assert baseline.startswith("python:tts:speak (checkpoint=week41.pt), run on 20")
    assert page.text("#tally") == "2 gates: 1 pass, 1 advisory."
    assert page.texts(".gate") == []
    page.click("#advisory > summary")
    page.click(".links a", "How its judge was checked")
    assert page.text("#judge-0 h3") == "signal::recall"
    page.click("#pass > summary")
    page.click(".links a", "Audit: it catches 1 fault")
    assert page.texts("#audit-0 tr th")[-2:] == ["too_fast", "clipping"]
    page.click("a.audit-page")
    until(lambda: page.driver.title.startswith("voxcheck audit"))


@pytest.fixture(scope="session")
def live(tmp_path_factory):
    flaky = """
        from itertools import count
        import agents

        CALLS = count()

        async def agent(frames, case, sample_rate):
            print("<b>answering</b>")
            yield {"tool_call": {"name": "book", "arguments": {"guests": 4}}}
            own = {"seconds": 2, "yields": -1 if next(CALLS) % 2 else 0.3}
            async for each in agents.function(frames, case.with_tags(agent=own), sample_rate):
                yield each
    """
    project = Project(tmp_path_factory.mktemp("live"))
    project.write("flaky.py", flaky)
    model = {"use": "python:flaky:agent", "repeats": 2, "concurrency": 2}
    tasks = {"timing": {"gates": {"flaky_rate": {"max": 0}}}}
    calling.write(project, model, {"one": {"script": [calling.SAY, calling.INTERRUPT]}}, tasks)
    return calling.run(project).failed("flaky_rate")


def test_a_flaky_live_call_shows_its_takes_side_by_side_with_their_events(live, visit):
    (cut_in,) = calling.events(live.case("one"), "interrupt")
    page = visit(live.out / "report.html")
    _, at = page.played(lambda: page.click(".leads a", "▶ one"))
    assert at == pytest.approx(cut_in["start"], abs=0.3)
    missed, hit = (page.box(f".take:nth-child({n})") for n in (1, 2))
    assert (missed["top"], missed["left"] < hit["left"]) == (hit["top"], True)
    assert set(page.texts(".take:last-child .event")) == {"say", "Wait", "flush", "book"}
    assert page.played(lambda: page.click(".event", "Wait"))[1] == pytest.approx(at, abs=0.3)
    assert '"guests":4' in page.text(".timeline")
    page.click("summary", "The agent's log")
    assert "<b>answering</b>" in page.text(".case[open]")
