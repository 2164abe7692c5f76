import json

import numpy as np
import pytest

from tests.tasks.signal.speech import call, quiet, speech
from voxcheck.audio.clip import Clip
from voxcheck.audio.defects import DEFECTS
from voxcheck.core.errors import InputError
from voxcheck.engine.requests.session import with_calls
from voxcheck.tools.signal.build import BuildDefects


def build(sources, out, **options):
    assert with_calls(BuildDefects.parse({"sources": sources, "out": out, **options}).run) == 0
    return [json.loads(row) for row in (out / "cases.jsonl").read_text().splitlines()]


def contents(folder):
    return {f.relative_to(folder): f.read_bytes() for f in folder.rglob("*") if f.is_file()}


@pytest.fixture
def clean(project):
    project.audio("clean/a.wav", speech().samples)
    project.write("clean/a.txt", "Leave the key by the door. Your parcel is on its way.")
    project.audio("clean/phone/a.flac", speech(8000).samples, 8000)
    return project.path / "clean"


def test_the_built_suite_passes_as_it_is_and_with_its_splices(project, clean):
    built = project.voxcheck("build", "defects", "clean", "--out", "set").passed()
    assert "1 left out" in built.output
    assert len(project.run("set").passed().gates) == 5
    (clean / "a.txt").unlink()
    build([clean], project.path / "set", overwrite=True)
    suite = project.path / "set" / "defects.vox.yaml"
    suite.write_text(suite.read_text().replace("  # Un", "# Un").replace("  # ", "  "))
    assert project.run("set").gate("splice_recall", defect="overdub")["n"] == 2


def test_labels_say_where_each_defect_struck(clean, tmp_path):
    rows = {row["id"]: row for row in build([clean], tmp_path / "set")}
    assert {row["defect"] for row in rows.values()} == {"none", *DEFECTS}
    assert "phone-a-round_trip" not in rows
    hole = rows["a-dead_air"]
    assert (hole["baseline"], hole["group"], hole["text"][:5]) == ("a-none", "a", "Leave")
    samples = Clip.from_file(tmp_path / "set" / hole["audio"]).samples
    assert not samples[
        round(hole["defect_start"] * 16000) + 1 : int(hole["defect_end"] * 16000) - 1
    ].any()
    assert all(
        np.abs(Clip.from_file(tmp_path / "set" / r["audio"]).samples).max() < 1
        for r in rows.values()
    )


def test_the_same_seed_gives_the_same_files(clean, tmp_path):
    for name, seed in (("one", 1), ("again", 1), ("other", 2)):
        build([clean], tmp_path / name, seed=seed)
    assert (
        contents(tmp_path / "one") == contents(tmp_path / "again") != contents(tmp_path / "other")
    )


def test_nothing_is_overwritten_unasked_and_a_source_never(clean):
    first = build([clean], clean / "set")
    before = contents(clean)
    with pytest.raises(InputError, match="--overwrite"):
        build([clean], clean / "set", seed=1)
    with pytest.raises(InputError, match="one of the sources"):
        build([clean / "set" / "cases.jsonl"], clean / "set", overwrite=True)
    assert contents(clean) == before
    assert build([clean], clean / "set", overwrite=True) == first


def test_a_case_list_gives_groups_and_channels_and_its_ids_stay_in_the_folder(project):
    audio = project.audio("call.wav", call().samples)
    rows = [{"id": i, "audio": audio, "agent_channel": 1, "group": "g"} for i in ("../x", "X")]
    source = project.path / project.cases([*rows, {"id": "bad", "audio": audio, "defect": "cut"}])
    built = build([source], project.path / "set", defects=["clip"])
    assert [(r["audio"], r["group"], r.get("defect_channel")) for r in built] == [
        ("audio/x-none.wav", "g", None),
        ("audio/x-clipping.wav", "g", 1),
        ("audio/X-2-none.wav", "g", None),
        ("audio/X-2-clipping.wav", "g", 1),
    ]


def test_every_bad_source_is_named_before_anything_is_written(project, clean):
    project.audio("clean/mute.wav", quiet(1))
    project.write("clean/page.wav", "<html>")
    with pytest.raises(InputError) as error:
        build([clean, project.path / "gone.wav"], project.path / "set", channel=1)
    for phrase in ("no channel 1", "is silent", "cannot be decoded", "does not exist"):
        assert phrase in str(error.value)
    assert not (project.path / "set").exists()
