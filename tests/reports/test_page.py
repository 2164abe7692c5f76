"""report.html in a real browser."""

import shutil

import numpy as np
import pytest

from tests.live import calling
from tests.project import tone
from tests.reports.red_run import FORMULA, HOSTILE
from voxcheck import Case
from voxcheck.readers.ratings import attach_ratings

NOTE_PLAYING = """() => {
  window.started = null;
  for (const audio of document.querySelectorAll("audio")) audio.pause();
  const note = ({ target }) => (window.started = { at: target.currentTime });
  document.addEventListener("play", note, true);
}"""


def started(page, action):
    """Where and in what the playing begins that `action` causes."""
    page.evaluate(NOTE_PLAYING)
    action()
    page.wait_for_function("() => window.started")
    page.wait_for_function(
        "() => [...document.querySelectorAll('audio')].some(a => a.currentTime > window.started.at)"
    )
    return page.evaluate("() => window.started")


def listed(page):
    return page.locator(".case > summary b").all_text_contents()


def test_it_opens_on_the_verdict_and_the_failing_gates(red, visit):
    page = visit(red.page)
    assert page.inner_text("h1") == "✕ Fail"
    first = page.locator(".gate").first.inner_text()
    for fact in (
        "signal::defect_rate",
        "0.250",
        "max 0.1",
        "the baseline 0.250",
        "4 of 4 scored",
        "judge not checked",
    ):
        assert fact in first
    assert listed(page)[0] in ("holed", HOSTILE)


def test_one_click_plays_the_bad_second(red, visit):
    page = visit(red.page)
    playing = started(page, page.locator(".gate").first.get_by_text("▶ holed").click)
    assert playing["at"] == pytest.approx(2.5, abs=0.2)
    case = page.locator(".case[open]")
    assert started(page, case.locator(".region").click)["at"] == pytest.approx(2.5, abs=0.2)
    lanes = case.locator(".lanes").first
    quarter = {"x": lanes.bounding_box()["width"] / 4, "y": 30}
    assert started(page, lambda: lanes.click(position=quarter))["at"] == pytest.approx(1, abs=0.1)
    assert "Audio, in the baseline" in case.inner_text()
    assert "pytest 'release.vox.yaml::signal::case[holed]'" in case.inner_text()


def test_filters_search_and_links(red, visit):
    page = visit(red.page)
    page.select_option("#task", "release.vox.yaml::words")
    page.select_option("#outcome", "miss")
    assert listed(page) == [HOSTILE, "holed"]
    page.select_option("#outcome", "")
    page.select_option("#tag", label="voice: joe")
    assert sorted(listed(page)) == ["holed", "lost"]
    page.fill("#search", "EVENING")
    page.click(".case > summary")
    assert (page.inner_text("del"), page.inner_text("ins")) == ("morning", "evening")
    linked = visit(red.page, page.get_by_role("link", name="Link").get_attribute("href"))
    assert linked.inner_text(".case[open] > summary b") == "holed"


def test_the_keyboard_moves_and_plays(red, visit):
    page = visit(red.page)
    page.keyboard.press("/")
    page.keyboard.type("dead air")
    page.locator("#search").blur()
    page.keyboard.press("j")
    assert started(page, lambda: page.keyboard.press("p"))["at"] == pytest.approx(2.5, abs=0.2)


def test_hostile_text_stays_text_and_nothing_overflows_a_phone(red, visit):
    page = visit(red.page)
    page.set_viewport_size({"width": 360, "height": 700})
    page.evaluate("() => document.querySelectorAll('details').forEach(each => each.open = true)")
    page.wait_for_selector(".lanes canvas")
    assert page.locator("img").count() == 0
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360


def test_rating_is_blind_and_saves_a_table_that_voxcheck_reads(red, visit, tmp_path):
    page = visit(red.page)
    page.click("#rate")
    page.fill("#rater", "first listener")
    page.keyboard.press("Enter")
    for score in "5143":
        seen = page.inner_text("body")
        assert not any(word in seen for word in ("dead air", "holed", "miss", "Fail", "baseline"))
        assert page.locator(".region:visible").count() == 0
        page.keyboard.press(score)
    with page.expect_download() as saving:
        page.keyboard.press("s")
    saving.value.save_as(tmp_path / "ratings.csv")
    assert f'"\'{FORMULA}"' in (tmp_path / "ratings.csv").read_text()
    cases = {id_: Case(id_) for id_ in ("clean", FORMULA, HOSTILE, "holed")}
    rated, warnings = attach_ratings(cases, "ratings.csv", tmp_path)
    assert ([bool(case.tags.get("ratings")) for case in rated.values()], warnings) == (
        [True] * 4,
        [],
    )
    page.reload()
    page.click("#rate")
    assert page.inner_text("#progress") == "4 ratings"


def test_a_call_has_two_lanes_on_one_clock(project, visit):
    quiet = np.zeros(16000, "f")
    project.audio("agent.wav", np.concatenate([quiet, tone(300, 1.5)]))
    project.audio("caller.wav", tone(200, 1, rate=8000), rate=8000)
    finding = {"defect": "clipping", "channel": 0, "start": 2.2, "end": 2.6}
    call = {
        "id": "call",
        "agent": "agent.wav",
        "caller": "caller.wav",
        "offset": 1,
        "answer": [finding],
    }
    project.suite(cases=[call], tasks={"signal": {"judge": "recorded"}})
    page = visit(project.run().failed("clipping").out / "report.html")
    playing = started(page, lambda: page.keyboard.press("p"))
    assert playing["at"] == pytest.approx(2.2, abs=0.1)
    assert page.locator(".lane > small").all_text_contents() == ["agent", "caller"]
    assert (
        page.locator(".lane").first.locator(".region").count()
        == page.locator(".region").count()
        == 1
    )
    assert page.evaluate("() => document.querySelector('audio').duration") == pytest.approx(
        3.5, abs=0.01
    )


def test_audio_that_has_changed_since_the_run_is_not_offered(red, visit, tmp_path):
    moved = shutil.copytree(red.path, tmp_path / "moved")
    shutil.copyfile(moved / "300.wav", moved / "220-hole.wav")
    red.voxcheck("report", moved / "voxcheck-out").passed()
    page = visit(moved / "voxcheck-out/report.html")
    assert "2 clips (missing, or changed" in page.inner_text("#left-out")


def test_a_flaky_live_call_shows_its_takes_side_by_side_and_plays_the_talk_over(project, visit):
    flaky = """
        from itertools import count
        import agents

        CALLS = count()

        async def agent(frames, case, sample_rate):
            print("<b>answering</b>")
            own = {"seconds": 2, "yields": -1 if next(CALLS) % 2 else 0.3}
            async for each in agents.function(frames, case.with_tags(agent=own), sample_rate):
                yield each
    """
    project.write("flaky.py", flaky)
    model = {"use": "python:flaky:agent", "repeats": 2, "concurrency": 2}
    tasks = {"timing": {"gates": {"flaky_rate": {"max": 0}}}}
    calling.write(project, model, {"one": {"script": [calling.SAY, calling.INTERRUPT]}}, tasks)
    result = calling.run(project).failed("flaky_rate")
    (cut_in,) = calling.events(result.case("one"), "interrupt")
    page = visit(result.out / "report.html")
    playing = started(page, page.locator(".gate").first.get_by_text("▶ one").click)
    assert playing["at"] == pytest.approx(cut_in["start"], abs=0.3)
    missed, hit = (take.bounding_box() for take in page.locator(".case[open] .take").all())
    assert (missed["y"], missed["x"] < hit["x"]) == (hit["y"], True)
    page.get_by_text("Timeline").last.click()
    assert "flush" in page.locator(".take").last.inner_text()
    page.get_by_text("The agent's log").click()
    assert "<b>answering</b>" in page.locator(".case[open]").inner_text()
