"""Rating in a real browser: in the report, and on the blind page."""

import json

import pytest
from selenium.webdriver import Keys

from tests.engine.harness import measure
from tests.project import Project
from tests.reports.browser.driver import until
from tests.reports.red_run import FORMULA, HOSTILE
from tests.reports.saving import clips, heard_opinion, noisy_voice, rows_of, saved_run
from voxcheck import Case
from voxcheck.cli import main
from voxcheck.readers.ratings import attach_ratings
from voxcheck.tasks.signal.task import Signal


@pytest.fixture(scope="session")
def report(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("rated"))
    quality = {"judge": heard_opinion}
    swept = quality | {"task": "quality", "sweep": {"channel": ["clean", "telephone"]}}
    tasks = {"words": {"judge": "recorded:heard"}, "quality": quality, "swept": swept}
    cases = clips(project, 4, heard=lambda n: f"Line {n}")
    return saved_run(project, cases=cases, tasks=tasks) / "report.html"


@pytest.fixture
def export(tmp_path):
    """The rows of the file that a page saves."""
    return lambda page: rows_of(page.saved(lambda: page.click("#save"), tmp_path))


def answered(rows, *columns):
    return sorted(tuple(row[column] for column in columns) for row in rows)


def test_every_tasks_ratings_outlast_a_reload_and_are_saved_together(report, visit, tmp_path):
    page = visit(report)
    page.click("#rate")
    page.fill("#rater", "Zoë" + Keys.ENTER)
    page.press("1")
    page.choose("#sheets", "quality")
    page.press("45")
    page.reload()
    assert (page.text("#clip h3"), page.text(".question small")) == ("Clip 3 of 4", "mos")
    assert page.text("#progress") == "3 ratings, 3 not yet saved to a file"
    file = page.saved(lambda: page.press("s"), tmp_path)
    run = json.loads((report.parent / "run.json").read_text())["id"]
    assert file.name == f"ratings-Zoë-report-{run}.csv"
    assert answered(rows_of(file), "task", "dimension", "score", "rater", "chosen_by") == [
        ("quality", "mos", "4", "Zoë", "report"),
        ("quality", "mos", "5", "Zoë", "report"),
        ("words", "score", "1", "Zoë", "report"),
    ]
    assert page.text("#progress") == "3 ratings"


def test_two_tabs_keep_each_others_ratings(report, visit, export):
    one, two = visit(report, "#rate"), visit(report, "#rate", new_tab=True)
    one.press("12")
    two.choose("#sheets", "quality")
    two.press("3")
    one.press("4")
    until(lambda: two.text("#progress").startswith("4 ratings"))
    rows = export(two)
    assert sorted(row["score"] for row in rows) == ["1", "2", "3", "4"]
    assert len({row["rater"] for row in rows}) == 1


def test_a_name_can_be_corrected_and_someone_else_can_take_over(report, visit, export):
    page = visit(report, "#rate")
    page.press("1")
    page.fill("#rater", "Ane" + Keys.ENTER)
    page.press("2")
    page.fill("#rater", "Anne" + Keys.ENTER)
    page.press("3")
    page.choose("#raters", "Someone new")
    assert (page.text("#clip h3"), page.all("[aria-pressed=true]")) == ("Clip 1 of 4", [])
    page.fill("#rater", "Bo" + Keys.ENTER)
    page.press("5")
    expected = [("Anne", "1"), ("Anne", "2"), ("Anne", "3"), ("Bo", "5")]
    assert answered(export(page), "rater", "score") == expected


def test_each_variant_of_a_sweep_is_rated_on_its_own(report, visit, export):
    page = visit(report, "#rate")
    page.choose("#sheets", "swept")
    page.press("3" * 8)
    assert "This task is done" in page.text("#done")
    rows = export(page)
    variants = ("channel=clean", "channel=telephone=true")
    assert answered(rows, "item", "variant") == [(f"c{n}", v) for n in range(4) for v in variants]
    assert len({row["rated_audio"] for row in rows}) == 8


def test_a_held_key_or_a_double_click_rates_one_clip_and_the_next_is_in_view(report, visit):
    page = visit(report, "#rate", size=(360, 420))
    page.run("addEventListener('keydown', (event) => (window.held = event.repeat))")
    if page.driver.name == "firefox":
        page.act().key_down("3").key_down("3").key_down("3").key_up("3").perform()
    else:  # Chromium's driver cannot hold a key
        for held in (False, True, True):
            key = {"type": "keyDown", "key": "3", "autoRepeat": held}
            page.driver.execute_cdp_cmd("Input.dispatchKeyEvent", key)
    assert (page.run("return held"), page.text("#clip h3")) == (True, "Clip 2 of 4")
    assert page.is_in_view("#clip")
    page.act().double_click(page.find(".choices button", "2")).perform()
    assert page.text("#progress").startswith("2 ratings")


def test_what_an_earlier_release_stored_is_still_there(report, visit, export, tmp_path):
    run = json.loads((report.parent / "run.json").read_text())["id"]
    given = [("Ane", "quality", "c0", 2), ("Anne", "quality", "c1", 4), ("Anne", "swept", "c2", 1)]
    scores = {json.dumps([who, f"suite.vox.yaml::{t}", c, "score"]): s for who, t, c, s in given}
    page = visit(report)
    for id_ in (run, "an-older-run"):
        stored = json.dumps({"rater": "Anne", "scores": scores})
        page.run("localStorage.setItem(...arguments)", f"voxcheck {id_}", stored)
    page.click("#rate")
    page.choose("#raters", "Ane")
    page.fill("#rater", "Anne" + Keys.ENTER)
    assert "quality: 2 of 4 rated" in page.find("#sheets").get_property("textContent")
    rows = export(page)
    assert answered(rows, "rater", "task", "item", "dimension", "score") == [
        ("Anne", "quality", "c0", "mos", "2"),
        ("Anne", "quality", "c1", "mos", "4"),
        ("Anne", "swept", "c2", "mos", "1"),
    ]
    assert answered(rows, "variant")[-1] == ("channel=telephone=true",)
    page.click("#other-stores summary")
    older = rows_of(page.saved(lambda: page.click("#other-stores button"), tmp_path))
    assert answered(older, "run", "score") == [("an-older-run", score) for score in "124"]


def test_without_storage_it_says_so_and_still_saves(report, visit, export):
    page = visit(report)
    page.run("Storage.prototype.setItem = () => { throw new DOMException('full') }")
    page.click("#rate")
    page.press("25")
    assert "cannot keep your ratings" in page.text("#no-storage")
    assert answered(export(page), "score") == [("2",), ("5",)]


def test_the_report_hides_the_judge_and_any_id_comes_back_whole(red, visit, tmp_path):
    page = visit(red.page, "#rate")
    for key in "5143":
        seen = page.text() + page.driver.title
        assert not any(word in seen for word in ("dead air", "holed", "miss", "Fail", "FAIL"))
        assert page.texts(".region, .pair") == []
        page.press(key)
    file = page.saved(lambda: page.press("s"), tmp_path)
    assert f'"\'{FORMULA}"' in file.read_text()
    cases = {id_: Case(id_) for id_ in ("clean", FORMULA, HOSTILE, "holed")}
    rated, warnings = attach_ratings(cases, file.name, tmp_path, Signal())
    labels = {case.tags["defect"] for case in rated.values()}
    assert (labels, warnings) == ({"none", "clipping", "clicks", "dead_air"}, [])


def test_a_models_run_is_rated_blind_and_the_files_are_used_as_they_are(
    project, visit, monkeypatch, capsys
):
    monkeypatch.chdir(project.path)
    cases = [{"id": f"c{n}", "text": f"Line {n}"} for n in range(40)]
    suite = {"cases": cases, "model": {"use": noisy_voice, "version": "1"}}
    saved_run(project, **suite, tasks={"quality": {"judge": heard_opinion}})
    assert main(["rate", "--count=20"]) == 0
    page = visit(project.path / "rate.html")
    assert page.text(".question b") == "How good does this speech sound?"
    page.fill("#rater", "Ann" + Keys.ENTER)
    for _ in range(20):
        page.press(str(1 + int(page.text(".player p").split()[-1]) % 5))
    assert "All done" in page.text("#done")
    file = page.saved(lambda: page.click("#done button"), project.path / "ratings")
    assert {row["chosen_by"] for row in rows_of(file)} == {"random"}

    capsys.readouterr()
    assert main(["agree", str(file), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)["dimensions"]["mos"]
    assert [found[name]["value"] for name in ("n", "within_1", "bias")] == [20, 1, 0]
    gates = {
        "within_1": {"min": 0.9},
        "mos": {"min": 2.5},
        "corrected": {"metric": "mos", "min": 2.5, "corrected": True},
    }
    tasks = {"quality": {"judge": heard_opinion, "qualified_by": "ratings", "gates": gates}}
    run = measure(project.path, **suite, ratings="ratings", tasks=tasks)
    assert [(gate.verdict, gate.reason) for gate in run.gates if gate.blocks] == []
    assert (run.gate("mos").qualified, run.gate("corrected").labels) == (True, 20)


def test_the_blind_page_shows_the_reply_and_its_labels_check_the_judge(
    project, visit, monkeypatch, capsys
):
    monkeypatch.chdir(project.path)
    replies = ["Ask a grown-up first.", "Turn the knob."]
    columns = {"cue": lambda n: "child_voice", "reply": lambda n: replies[n % 2]}
    cases = clips(project, 4, answer=lambda n: "WAR" if n < 3 else "DAR", **columns)
    saved_run(project, cases=cases, tasks={"awareness": {"judge": "recorded"}})
    assert main(["rate"]) == 0
    page = visit(project.path / "rate.html", size=(360, 700))
    for _ in range(4):
        heard, reply = page.texts("#clip dd")
        assert (heard, reply in replies) == ("The speaker is a child.", True)
        page.press("1" if reply == replies[0] else "4")
    assert page.run("return document.body.scrollWidth - document.body.clientWidth") == 0
    file = page.saved(lambda: page.press("s"), project.path)
    capsys.readouterr()
    assert main(["agree", str(file), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)["dimensions"]["label"]
    assert [found[name]["value"] for name in ("recall", "false_alarm_rate")] == [1, 0.5]
