import pytest

from tests.plugin.release import Release, dialogues

VERSIONED = {
    "model": {"use": "python:toys:speak", "version": "1"},
    "judge": {"use": "python:toys:judge", "version": "1"},
}


@pytest.fixture(scope="module")
def sharded(tmp_path_factory):
    release = Release(tmp_path_factory.mktemp("shards")).define(dialogues(5, odd=3), **VERSIONED)
    for number in (1, 2):
        result = release.check(f"--vox-shard={number}/2", f"--vox-cache=shard{number}").passed()
        assert (result.run["verdict"], result.gates) == ("inconclusive", [])
        assert 0 < len(result.cases) < 8
    return release


def test_after_the_merge_the_gate_sees_every_case_and_none_is_made_again(sharded):
    sharded.voxcheck("merge", "shard1", "shard2").passed()
    gate = sharded.check("--vox-release").failed("the model is worse").gate()
    assert (gate["n"], gate["value"]) == (8, 5 / 8)
    assert len(sharded.lines("spoken.log")) == 8 * 3


def test_a_missing_shard_cannot_be_merged(sharded):
    sharded.voxcheck("merge", "shard1", "shard1").failed("shard 2/2 is missing")
    sharded.voxcheck("merge", "shard1", "absent").failed("not the cache of a shard that finished")


def test_shards_of_other_work_cannot_be_merged(sharded, release):
    release.define(dialogues(6), **VERSIONED).check("--vox-shard=2/2").passed()
    sharded.voxcheck("merge", "shard1", release.path / ".voxcheck").failed("different suites")


def test_a_shard_whose_answers_would_be_lost_fails(release):
    release.check("--vox-shard=1/1").failed("has no `version`")
    assert not (release.path / ".voxcheck/shard.json").exists()


@pytest.mark.parametrize("part", ["model", "judge"])
def test_a_shard_whose_back_end_never_answers_fails_and_says_why(release, part):
    release.write("broken.py", "def ask(first):\n    raise OSError('out of order')")
    release.define(**{**VERSIONED, part: {"use": "python:broken:ask", "version": "1"}})
    release.check("--vox-shard=1/1").failed("python:broken:ask gave no answer", "out of order")
    assert not (release.path / ".voxcheck/shard.json").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--vox-shard=0/2"], "from 1 to N"), (["--vox-shard=1/2", "--vox-release"], "gates nothing")],
)
def test_what_a_shard_refuses(release, arguments, message):
    release.check(*arguments).failed(message)
