"""`voxcheck calibrate`, on six voices: the three fixtures and a shifted copy of each."""

import json

import numpy as np
import pytest

from tests.tasks.speaker.voices import FIXTURES, answer, dialogue, speaker_folders, voxcheck
from voxcheck.tasks.speaker.voices import Voices, unit
from voxcheck.tools.speaker import calibrate
from voxcheck.tools.speaker.conditions import CONDITIONS
from voxcheck.tools.speaker.fitting import fit
from voxcheck.tools.speaker.trials import Pool, Trial


@pytest.fixture(scope="module")
def speakers(tmp_path_factory):
    return speaker_folders(tmp_path_factory.mktemp("speakers"), shifts=(0, -1))


def table(printed):
    return {line[:28].strip(): line[28:].split() for line in printed.splitlines()}


def test_a_fit_on_a_folder_serves_a_judge_and_never_tests_on_whom_it_heard(
    speakers, tmp_path, capsys, monkeypatch
):
    heard = []

    def watched(pool, trials):
        heard.append({pool.speakers[clip] for trial in trials for clip in trial.clips})
        return fit(pool, trials)

    monkeypatch.setattr(calibrate, "fit", watched)
    monkeypatch.setattr(calibrate, "_DIALOGUES_A_SPEAKER", 4)
    assert voxcheck("calibrate", speakers, "--out", tmp_path / "c.json", "--folds", 6) == 0
    names = sorted(folder.name for folder in speakers.iterdir())
    assert [[*set(names) - each] for each in heard] == [[], *([name] for name in names)]
    detection = {row: cells[0] for row, cells in table(capsys.readouterr().out).items() if cells}
    (ours,) = (value for row, value in detection.items() if row.startswith("calibrated"))
    assert float(ours) > 0.85 > float(detection["pairwise    0.4 (paper)"])
    written = json.loads((tmp_path / "c.json").read_text())
    assert (written["format"], written["embedder"]) == (1, "ge2e")
    for rule, threshold in written["thresholds"].items():
        judge = {"use": "ge2e", "calibration": "c.json", "rule": rule}
        found = answer(dialogue("lljll", "l"), judge, folder=tmp_path)
        assert found["threshold"] == threshold
        assert 3 in found["inconsistent"]


def test_a_built_suite_can_be_fitted_on_and_the_result_repeats(speakers, tmp_path):
    assert voxcheck("build", "speaker", speakers, "--out", tmp_path, "--dialogues", 2) == 0
    assert voxcheck("calibrate", tmp_path / "speaker.vox.yaml", "--out", tmp_path / "a.json") == 0
    listed = tmp_path / "cases.jsonl", "--role", "target"
    assert voxcheck("calibrate", *listed, "--out", tmp_path / "b.json") == 0
    assert (tmp_path / "a.json").read_bytes() == (tmp_path / "b.json").read_bytes()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda n: {"inconsistent": None}, "has no label"),
        (lambda n: {"group": None}, "does not say who speaks"),
        (lambda n: {"group": n % 2}, "of 2 speaker(s)"),
        (lambda n: {"inconsistent": []}, "both consistent and inconsistent"),
        (lambda n: {"audio": ["gone.wav", "gone.wav"]}, "gone.wav does not exist"),
    ],
)
def test_cases_that_cannot_be_fitted_on_are_refused(project, capsys, change, words):
    audio = [str(FIXTURES / "john" / f"{n}.flac") for n in range(2)]
    cases = [
        {"id": n, "group": n, "audio": audio, "inconsistent": [2] * (n % 2), **change(n)}
        for n in range(8)
    ]
    out = project.path / "c.json"
    assert voxcheck("calibrate", project.path / project.cases(cases), "--out", out) == 2
    assert words in capsys.readouterr().err
    assert not out.exists()


def test_a_file_is_not_replaced_unasked(speakers, project, capsys):
    out = project.write("c.json", "mine")
    assert voxcheck("calibrate", speakers, "--out", out) == 2
    assert "--overwrite" in capsys.readouterr().err
    assert out.read_text() == "mine"


def test_a_small_embedder_with_no_references_can_be_fitted():
    rng = np.random.default_rng(0)
    vectors = unit(np.repeat(rng.normal(size=(8, 6)), 3, axis=0) + rng.normal(size=(24, 6)) / 20)
    heard = dict.fromkeys(CONDITIONS, Voices(vectors, np.full(24, 3.0)))
    trials = [
        Trial(speaker=str(at // 3), turns=(at, at + 1, last % 24), reference=None, odd=odd)
        for at in range(0, 24, 3)
        for last, odd in ((at + 2, ()), (at + 3, (2,)))
    ]
    fitted = fit(Pool([str(at // 3) for at in range(24)], heard), trials)
    assert set(fitted.thresholds) == {"calibrated", "pairwise", "centroid"}
    oddness = fitted.scorer.oddness(heard["telephone"][[0, 1, 9]], has_reference=False)
    assert list(oddness > fitted.thresholds["calibrated"]) == [False, False, True]
