"""Real pytest runs, and the commands that read them."""

import csv
import json

import pytest

from tests.project import ROOT, Project
from tests.tasks.rubric.studies import write_table
from voxcheck.cli import main
from voxcheck.readers.ratings import read_ratings

SWAP = ROOT / "suites/judge_swap.vox.yaml"
HERE = ("--vox-out=voxcheck-out", "--vox-cache=store")
FORMULA = '=HYPERLINK("x");@SUM(1)'


def test_a_swap_lists_the_verdicts_that_would_flip(project):
    result = project.run(SWAP, *HERE).passed()
    (flip,) = result.run["flips"]
    assert "prosody_naturalness would flip from pass" in flip
    assert "would flip" in result.output


def test_a_judge_that_keeps_rank_and_shifts_fails_the_swap(project):
    result = project.run(SWAP, *HERE, "--vox-judge", "new=recorded:simulated_shifted")
    result.failed("new::gate[within_1]", "new::gate[bias]", "audio_clarity would flip")
    assert not any(g["verdict"] != "pass" for g in result.gates if g["task"] == "old")


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Thirty good calls, and one for each reason to review."""
    project = Project(tmp_path_factory.mktemp("run"))
    rows = {f"good{n}": (5, 5, "none") for n in range(30)} | {
        FORMULA: (3, 5, "none"),
        "clipped": (4, 5, "clipping"),
        "noisy": (1, 5, "noise"),
        "heard": (1, 1, "noise"),
        "lost": (9, 5, "none"),
    }
    cases = [
        {
            "id": id_,
            "audio": "a.wav",
            "answer": {"audio_clarity": clarity, "entity_pronunciation": entities},
            "found": found,
        }
        for id_, (clarity, entities, found) in rows.items()
    ]
    project.audio("a.wav")
    tasks = {"rubric": {"judge": "recorded"}, "signal": {"judge": "recorded:found"}}
    project.suite(cases=project.cases(cases), tasks=tasks)
    return project.run().out


def queued(saved, path, *arguments):
    assert main(["queue", str(saved), "--out", str(path), *arguments]) == 0
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["item"]: row for row in csv.DictReader(file)}


def test_the_queue_holds_each_safeguard_and_no_formula(saved, tmp_path):
    rows = queued(saved, tmp_path / "queue.csv")
    assert {item: row["reason"] for item, row in rows.items() if item[:4] != "good"} == {
        "'=HYPERLINK(\"x\");'@SUM(1)": "low clarity",
        "clipped": "overlooked defect",
        "noisy": "low clarity; overlooked defect",
        "heard": "low clarity",
        "lost": "not scored",
    }
    assert rows["clipped"]["detail"] == "signal found clipping, but audio_clarity is 4"
    assert rows["clipped"]["audio"] == "a.wav"


def test_the_spot_check_is_a_seeded_tenth_of_the_rest(saved, tmp_path):
    def drawn(*arguments):
        rows = queued(saved, tmp_path / "queue.csv", *arguments)
        return [item for item, row in rows.items() if row["reason"] == "spot check"]

    assert len(drawn()) == 3
    assert drawn() == drawn() != drawn("--seed", "1")
    assert len(drawn("--spot-check", "100%")) == 30


def test_a_random_sample_tells_nothing_of_the_scores_and_can_be_extended(saved, tmp_path):
    few, more = (queued(saved, tmp_path / "q.csv", "--random", count) for count in ("5", "12"))
    assert (len(few), len(more), list(more)[:5]) == (5, 12, list(few))
    assert few != queued(saved, tmp_path / "q.csv", "--random", "5", "--seed", "1")
    row = next(iter(few.values()))
    assert (list(row), row["chosen_by"]) == (["item", "chosen_by", "audio", "suite"], "random")


def test_ratings_added_to_the_review_queue_are_known_to_come_from_it(saved, tmp_path):
    rows = [
        {**row, "rater": "ann", "score": 4} for row in queued(saved, tmp_path / "q.csv").values()
    ]
    table = read_ratings(write_table(tmp_path / "r.csv", rows[0], [r.values() for r in rows]))
    assert table.chosen_by == dict.fromkeys(table.scores, "voxcheck queue")


def test_a_saved_runs_judge_is_held_against_later_ratings(saved, tmp_path, capsys):
    table = tmp_path / "ratings.csv"
    table.write_text("item,rater,audio_clarity\ngood1,ann,4\nclipped,ann,1\nlost,ann,3\n")
    assert main(["agree", str(table), "--scores", str(saved), "--judge", "rubric", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)["dimensions"]["audio_clarity"]
    assert [found[name]["value"] for name in ("within_1", "bias", "unscored")] == [1 / 3, 2, 1]
