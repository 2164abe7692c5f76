"""The reports as files: made again from the saved run, within budget, and safe to publish."""

import json
import shutil
from xml.etree import ElementTree

import numpy as np
from markdown_it import MarkdownIt

from tests.engine.harness import measure
from tests.plugin.release import Release, dialogues
from tests.project import tone
from tests.reports.red_run import HOSTILE
from voxcheck import Clip
from voxcheck.cli import main


def test_the_report_is_made_again_from_the_saved_run(red, tmp_path):
    assert main(["report", str(red.result.out), f"--out={tmp_path}"]) == 0
    assert (tmp_path / "report.html").read_bytes() == red.page.read_bytes()


def test_junit_has_value_interval_and_limit(red):
    tests = ElementTree.parse(red.path / "junit.xml").iter("testcase")
    (gate,) = [test for test in tests if test.get("name") == "gate[defect_rate]"]
    found = {each.get("name"): each.get("value") for each in gate.iter("property")}
    record = red.result.gate("defect_rate")
    for name in ("value", "low", "high", "max", "verdict"):
        assert found[name] == str(record[name])


def test_markdown_is_appended_and_users_text_stays_text(red):
    summary = (red.path / "step.md").read_text()
    assert summary.startswith("Earlier steps\n\n## ❌ voxcheck: fail")
    page = ElementTree.fromstring(
        f"<body>{MarkdownIt('js-default', {'html': True}).render(summary)}</body>"
    )
    assert {each.tag for each in page.iter()} <= {
        *["body", "p", "h2", "table", "thead", "tbody", "tr", "th", "td", "ul", "li", "strong"]
    }
    rows = [["".join(cell.itertext()) for cell in row] for row in page.iter("tr")]
    (hostile,) = [row for row in rows if "onerror=alert(1)> | [a](//b) **c**" in row[1]]
    assert hostile[6] == "fail"
    assert "@all" not in summary


def test_allure_tells_failed_from_broken_and_has_a_player(red):
    results = [json.loads(file.read_text()) for file in red.path.glob("allure/*-result.json")]
    assert len({result["historyId"] for result in results}) == len(results) == 12
    signal = {
        result["name"]: result
        for result in results
        if {"name": "suite", "value": "signal"} in result["labels"]
    }
    statuses = [
        signal[name]["status"] for name in ("case[clean]", "case[lost]", "gate[defect_rate]")
    ]
    assert statuses == ["passed", "broken", "failed"]
    attached = {each["type"]: each["source"] for each in signal["case[holed]"]["attachments"]}
    assert (
        '<audio controls src="data:audio/flac'
        in (red.path / "allure" / attached["text/html"]).read_text()
    )
    assert (red.path / "allure" / attached["audio/wav"]).read_bytes()[:4] == b"RIFF"
    assert not any("<img" in file.read_text() for file in red.path.glob("allure/*.html"))


def test_no_audio_means_none_anywhere_and_allures_history_is_stable(tmp_path):
    release, ids = Release(tmp_path), []
    for name, odd, flags in (("with", 0, []), ("without", 1, ["--vox-no-audio"])):
        cases = dialogues(2)
        cases[0]["text"][2] += " odd" * odd
        arguments = [
            "-p",
            "allure_pytest.plugin",
            f"--alluredir={name}/allure",
            f"--vox-out={name}",
        ]
        release.define(cases).check(*arguments, *flags)
        files = [file.read_bytes() for file in (tmp_path / name).rglob("*") if file.is_file()]
        sounds = [
            data for data in files if any(sign in data for sign in (b"WAVEfmt \x10", b"ZkxhQw"))
        ]
        assert bool(sounds) == (name == "with")
        results = tmp_path.glob(f"{name}/allure/*-result.json")
        ids.append({json.loads(file.read_text())["historyId"] for file in results})
    assert len(ids[0]) == 3
    assert ids[0] == ids[1]
    assert main(["report", str(tmp_path / "without")]) == 0
    assert "all audio, as was asked" in (tmp_path / "without/report.html").read_text()


def test_the_page_keeps_its_budget_and_spends_it_on_the_worst(project):
    noise = np.random.default_rng(0).uniform(-0.5, 0.5, (8, 80_000))
    cases = [
        {
            "id": str(n),
            "audio": project.audio(f"{n}.wav", each),
            "answer": "noise" if n == 7 else "none",
        }
        for n, each in enumerate(noise)
    ]
    project.suite(cases=cases, tasks={"signal": {"judge": "recorded"}})
    project.write("pyproject.toml", "[tool.voxcheck]\nreport_megabytes = 1")
    page = (project.run().failed().out / "report.html").read_text()
    assert len(page) < 1e6
    assert "clips (no room)" in page
    assert '{"file":"7.wav","type":"audio/flac","rate":16000,"block":0}' in page


def test_history_shows_each_metric_across_runs(red, capsys):
    assert main(["history", str(red.result.out), str(red.path / "before/runs")]) == 0
    output = capsys.readouterr().out
    (row,) = [line for line in output.splitlines() if "defect_rate" in line]
    assert row.split()[1:] == ["0.250", "FAIL", "0.250", "FAIL"]
    assert output.splitlines()[0].split()[-1] == "voxcheck-out"
    assert HOSTILE not in output


def test_audio_that_has_changed_since_the_run_is_not_offered(red, tmp_path):
    moved = shutil.copytree(red.path, tmp_path / "moved")
    shutil.copyfile(moved / "300.wav", moved / "220-hole.wav")
    assert main(["report", str(moved / "voxcheck-out")]) == 0
    assert "2 clips (missing, or changed" in (moved / "voxcheck-out/report.html").read_text()


def test_a_call_keeps_its_baselines_audio_and_a_reply_its_text(project, monkeypatch):
    monkeypatch.chdir(project.path)

    def run(hertz, reply, baseline=None):
        project.audio(f"{hertz}.wav", np.column_stack([tone(hertz), tone(150)]))
        call = {"id": "call", "audio": f"{hertz}.wav", "agent_channel": 0, "answer": "none"}
        chat = {"id": "chat", "text": reply, "answer": "none"}
        tasks = {"signal": {"judge": "recorded"}}
        return measure(project.path, cases=[call, chat], tasks=tasks, baseline=baseline)

    first = run(200, "Yes.")
    second = run(300, "No.", first)
    (project.path / "200.wav").unlink()
    agent, _ = second.case("call").baseline_sides
    kept = Clip.from_file(second.saved.folder / agent.audio.kept)
    assert kept.digest == first.case("call").sides[0].audio.digest
    assert [turn.text for turn in second.case("chat").baseline_turns] == ["Yes."]
    assert run(300, "No.", second).case("call").baseline_sides == []


def test_a_case_that_fails_on_its_own_is_named_in_the_run(red):
    assert red.result.run["failed_cases"] == ["release.vox.yaml::signal::case[lost]"]
