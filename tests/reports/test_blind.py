"""`voxcheck rate`, and what suites and `voxcheck agree` make of the files that its page saves."""

import csv
import json
import re

import pytest

from tests.engine.harness import measure, plan
from tests.project import tone
from tests.reports.saving import clips, heard_opinion, noisy_voice, saved_run
from voxcheck.cli import main
from voxcheck.core.errors import InputError
from voxcheck.core.questions import LabelQuestion
from voxcheck.readers.ratings import read_ratings

QUALITY = {"quality": {"judge": heard_opinion}}
LINES = [{"id": f"c{n}", "text": f"Line {n}"} for n in range(20)]


@pytest.fixture(autouse=True)
def _in_project(project, monkeypatch):
    monkeypatch.chdir(project.path)


def draw(project, *arguments):
    """The blind page's data."""
    assert main(["rate", *arguments]) == 0
    page = (project.path / "rate.html").read_text()
    return json.loads(re.search('id="data-sample">(.*?)</script>', page)[1])


def ids(sample):
    return [clip["id"] for clip in sample["sheets"][0]["clips"]]


def export(project, sample, answer, name="ann.csv", **changes):
    """The file that the page would save, given each `answer(task, clip's number, clip)`."""
    rows = [
        {"item": clip["id"], "rater": name[:3], "dimension": question["name"]}
        | {"score": "", "label": "", question["answer"]: given, "chosen_by": "random"}
        | {"suite": sheet["suite"], "task": sheet["task"], "variant": clip["variant"]}
        | {"run": sample["run"], "rated_audio": clip["fingerprint"], "rated_at": "2026-01-01"}
        | {"voxcheck_format": 1, **changes}
        for sheet in sample["sheets"]
        for clip in sheet["clips"]
        for question in sheet["questions"]
        if (given := answer(sheet["task"], int(clip["id"][1:]), clip)) is not None
    ]
    with project.write(f"ratings/{name}", "").open("w", encoding="utf-8-sig", newline="") as file:
        (writer := csv.DictWriter(file, rows[0])).writeheader()
        writer.writerows(rows)
    return f"ratings/{name}"


def as_judged(task, number, clip):
    return 1 + number % 5


def agreed(capsys, *arguments):
    capsys.readouterr()
    assert main(["agree", *arguments, "--json"]) == 0
    found = json.loads(capsys.readouterr().out)["dimensions"]
    return {name: {key: each["value"] for key, each in own.items()} for name, own in found.items()}


def test_the_sample_depends_on_the_seed_alone_and_is_the_queues(project, capsys):
    drawn = []
    for score in (lambda n: 1 + n % 5, lambda n: 5 if n % 2 else "unreadable"):
        cases = clips(project, 30, answer=score)
        saved_run(project, cases=cases, tasks={"quality": {"judge": "recorded"}})
        drawn.append(ids(draw(project, "--count=10")))
    assert drawn[0] == drawn[1] == ids(draw(project, "--count=20"))[:10]
    assert drawn[0] != ids(draw(project, "--count=10", "--seed=1"))
    capsys.readouterr()
    assert main(["queue", "voxcheck-out", "--random=10"]) == 0
    assert [line.split(",")[0] for line in capsys.readouterr().out.split()[1:]] == drawn[0]


def test_the_page_is_the_same_whatever_the_judge_said(project):
    pages = []
    for answer, defect in (("none", "none"), ({"defect": "noise", "start": 0.1}, "clicks")):
        cases = clips(project, 3, answer=lambda n, a=answer: a, defect=lambda n, d=defect: d)
        gates = {"defect_rate": {"max": 0}}
        saved_run(project, cases=cases, tasks={"signal": {"judge": "recorded", "gates": gates}})
        run = draw(project)["run"]
        pages.append((project.path / "rate.html").read_text().replace(run, ""))
    assert pages[0] == pages[1]
    assert "c0.wav" not in pages[0]


def test_it_asks_only_the_gated_dimensions_and_once_for_two_judges(project):
    scores = {"audio_clarity": 4, "speech_clarity": 4, "prosody_naturalness": 4}
    where = {"where": {"dimension": "speech_clarity"}}
    gates = {"audio_clarity": {"min": 3}, "mean_score": {"min": 3, **where}}
    entry = {"task": "rubric", "judge": "recorded", "gates": gates}
    cases = clips(project, 2, answer=lambda n: scores)
    saved_run(project, cases=cases, tasks={"old": entry, "new": entry})
    (sheet,) = (sample := draw(project))["sheets"]
    speech, audio = sheet["questions"]
    assert (speech["name"], audio["name"]) == ("speech_clarity", "audio_clarity")
    assert speech["text"] == "How much effort does it take to make out the words?"
    assert speech["choices"][4] == [5, "No word takes any effort."]
    ratings = export(project, sample, lambda *_: 3)
    jobs = plan(project.path, cases=cases, ratings=ratings, tasks={"old": entry, "new": entry}).jobs
    assert [job.cases[0].tags["ratings"]["audio_clarity"] for job in jobs] == [{"ann": 3}] * 2


@pytest.mark.parametrize(
    ("keys", "arguments", "problem"),
    [
        ({"tasks": {"words": {"judge": "recorded"}}}, [], "Label its cases with 'spoken'"),
        ({}, ["--task=qualty"], "Did you mean 'quality'"),
        ({"model": {"use": noisy_voice, "repeats": 2}, "cases": LINES[:2]}, [], "liked least"),
        ({}, [], "c0.wav is in the sample, but is missing or has changed"),
    ],
)
def test_a_sample_that_would_be_biased_or_useless_is_refused(
    project, capsys, keys, arguments, problem
):
    cases = clips(project, 2, answer=lambda n: "Line")
    saved_run(project, **{"cases": cases, "tasks": QUALITY} | keys)
    project.audio("c0.wav", tone(999))
    assert main(["rate", *arguments]) == 2
    assert problem in capsys.readouterr().err
    assert not (project.path / "rate.html").exists()


def test_each_variant_gets_its_own_ratings_and_judges_share_them(project, capsys):
    sweep = {"channel": ["clean", "telephone"], "miss_below": [2, 3]}
    suite = {
        "cases": clips(project, 4),
        "tasks": {"quality": QUALITY["quality"] | {"sweep": sweep}},
    }
    saved_run(project, **suite)
    sample = draw(project)
    assert len(ids(sample)) == 8
    file = export(project, sample, lambda _, n, clip: 2 + n - ("telephone" in clip["variant"]))
    jobs = plan(project.path, **suite, ratings=file).jobs
    assert [job.cases[0].tags["ratings"]["mos"]["ann"] for job in jobs] == [2, 2, 1, 1]
    assert [each["bias"] for each in agreed(capsys, file).values()] == [-1, -1, 0, 0]
    with pytest.raises(InputError, match="several variants"):
        plan(project.path, cases=suite["cases"], tasks=QUALITY, ratings=file)


def test_agree_pools_files_and_counts_unscored_cases_as_the_gate_does(project, capsys):
    cases = clips(project, 12, answer=lambda n: 1 + n % 5 if n > 1 else "no idea")
    saved_run(project, cases=cases, tasks={"quality": {"judge": "recorded"}})
    sample = draw(project)
    files = [
        export(project, sample, as_judged, "ann-later.csv", rated_at="2026-01-02"),
        export(project, sample, lambda *_: 5, "ann.csv"),
        export(project, sample, lambda _, n, clip: 1 + n % 4, "bob.csv"),
    ]
    found = agreed(capsys, *files)["mos"]
    assert found == agreed(capsys, "ratings", "--judge=quality")["mos"]
    assert (found["unscored"], found["rater_mean[rater=ann]"]) == (2, 3)
    names = ("within_1", "bias", "alpha", "people_mean", "rho_judge_human")
    gates = {name: {"advisory": True, "allow_unscored": 0.5} for name in names}
    tasks = {"quality": {"judge": "recorded", "gates": gates}}
    for ratings in (files, "ratings", "ratings/*.csv"):
        run = measure(project.path, cases=cases, ratings=ratings, tasks=tasks)
        assert [gate.value for gate in run.gates] == pytest.approx([found[n] for n in names])
    assert found["within_1"] == pytest.approx(7 / 12)


def test_ratings_of_other_audio_never_qualify_or_correct(project, capsys):
    saved_run(project, cases=LINES, model={"use": noisy_voice, "version": "1"}, tasks=QUALITY)
    file = export(project, draw(project), as_judged)
    gates = {"within_1": {"min": 0.9}, "mos": {"min": 1.5}}
    gates["corrected"] = {"metric": "mos", "min": 1.5, "corrected": True}
    tasks = {"quality": {"judge": heard_opinion, "qualified_by": "ratings", "gates": gates}}
    for version, verdict in (("1", "pass"), ("2", "inconclusive")):
        suite = {"cases": LINES, "model": {"use": noisy_voice, "version": version}}
        run = measure(project.path, **suite, ratings=file, tasks=tasks)
        assert [gate.verdict for gate in run.gates] == [verdict] * 3
    assert all("its ratings are of other audio" in gate.reason for gate in run.gates)
    saved_run(project, **suite, tasks=QUALITY)
    assert agreed(capsys, file)["mos"]["within_1"] == 1
    assert main(["agree", file, "--scores=voxcheck-out"]) == 2
    assert "other audio" in capsys.readouterr().err


def test_labels_go_to_their_own_task_and_qualify_its_judge(project, capsys):
    cases = clips(project, 24, answer=lambda n: bool(n % 2))
    tasks = {
        name: {"task": "criterion", "criterion": f"It is {name}.", "judge": "recorded"}
        for name in ("polite", "brief")
    }
    saved_run(project, cases=cases, tasks=tasks)
    polite, _ = (sample := draw(project))["sheets"]
    assert polite["clips"][0]["notes"] == {"The criterion": "It is polite."}
    file = export(project, sample, lambda t, n, _: ("no", "Yes")[n % 2] if t == "polite" else None)
    found = agreed(capsys, file)["met"]
    assert (found["recall"], found["false_alarm_rate"], found["n"]) == (1, 0, 24)
    gates = {"recall": {"min": 0.9}, "false_alarm_rate": {"max": 0.1}, "pass_rate": {"min": 0.4}}
    gates["corrected"] = {"metric": "pass_rate", "min": 0.4, "corrected": True}
    checked = {"qualified_by": "ratings", "gates": gates}
    run = measure(
        project.path, cases=cases, ratings=file, tasks={"polite": tasks["polite"] | checked}
    )
    assert (run.gate("pass_rate").qualified, run.gate("corrected").labels) == (True, 24)
    with pytest.raises(InputError, match="none of these ratings is of this task"):
        plan(project.path, cases=cases, tasks={"brief": tasks["brief"] | {"ratings": file}})


@pytest.mark.parametrize(
    ("kind", "right", "wrong", "labels"),
    [
        ("signal", "none", "noise", ("none", "noise")),
        ("prosody", "none", "long_pause", ("none", "long_pause")),
        ("speaker", "consistent", "inconsistent", ("S1", "S3")),
        ("safety", 1, 0, ("0", "4.0")),
    ],
)
def test_every_task_that_asks_for_a_label_is_measured_by_it(
    project, capsys, kind, right, wrong, labels
):
    cases = clips(project, 4, answer=lambda n: wrong if n < 3 else right)
    cases = [case | {"reference": "c0.wav"} for case in cases]
    for n in range(4):
        project.audio(f"c{n}.wav", tone(200 + n, 1.5))
    saved_run(project, cases=cases, tasks={kind: {"judge": "recorded"}})
    (found,) = agreed(
        capsys, export(project, draw(project), lambda _, n, c: labels[n < 2])
    ).values()
    assert (found["recall"], found["false_alarm_rate"], found["unscored"]) == (1, 0.5, 0)


@pytest.mark.parametrize(
    ("answers", "label"), [("a", "a"), ("aab", "a"), ("ab", "b"), ("acb", "b"), ("aacc", "c")]
)
def test_the_majority_decides_and_a_tie_goes_to_the_worse_label(answers, label):
    assert LabelQuestion("", "", dict.fromkeys("abc", "")).label(answers) == label


@pytest.mark.parametrize("more", [("", ""), (",chosen_by", ',"report"')], ids=["first", "second"])
def test_the_files_of_earlier_releases_are_read(project, capsys, more):
    saved_run(project, cases=(cases := clips(project, 3)), tasks=QUALITY)
    rows = "".join(f'"c{n}","listener","score",{n + 2}{more[1]}\r\n' for n in range(3))
    file = project.path / "ratings.csv"
    file.write_bytes(f"\ufeffitem,rater,dimension,score{more[0]}\r\n{rows}".encode())
    assert agreed(capsys, file.name)["score"]["bias"] == -1
    tasks = {"quality": QUALITY["quality"] | {"gates": {"bias": {"min": -2}}}}
    assert measure(project.path, cases=cases, ratings=file.name, tasks=tasks).gate().value == -1


def test_a_later_format_and_an_unknown_label_are_refused(project):
    tasks = {"signal": {"judge": "recorded"}}
    saved_run(project, cases=(cases := clips(project, 1, answer=lambda n: "none")), tasks=tasks)
    sample = draw(project)
    with pytest.raises(InputError, match=r"ann\.csv:2: these ratings have format 2"):
        read_ratings(project.path / export(project, sample, lambda *_: "none", voxcheck_format=2))
    with pytest.raises(InputError, match="Did you mean 'noise'"):
        plan(
            project.path,
            cases=cases,
            tasks=tasks,
            ratings=export(project, sample, lambda *_: "nose"),
        )


def test_a_call_is_rated_as_it_came_through_its_channel(project):
    project.audio("call.wav", list(zip(tone(200, 1), tone(310, 1), strict=True)))
    call = {"id": "c0", "audio": "call.wav", "agent_channel": 0, "degrade": "telephone"}
    saved_run(project, cases=[call | {"answer": "none"}], tasks={"signal": {"judge": "recorded"}})
    (clip,) = draw(project)["sheets"][0]["clips"]
    sounds = re.search('id="data-sounds">(.*?)</script>', (project.path / "rate.html").read_text())
    assert [json.loads(sounds[1])[side["sound"]]["rate"] for side in clip["sides"]] == [8000] * 2
