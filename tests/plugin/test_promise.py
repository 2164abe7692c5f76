"""The promise: a green release measured the model, with a checked judge, and it was good enough."""

import os
import random

import pytest

from tests.plugin.mistakes import COMMAND, MISTAKES, Gated

SEEDS = range(int(os.environ.get("VOXCHECK_PROMISE_SEEDS", "8")))


@pytest.fixture(scope="module")
def passing(tmp_path_factory):
    return Gated(tmp_path_factory.mktemp("passing")).build()


@pytest.fixture
def gated(passing, tmp_path):
    return passing.copy(tmp_path)


def assert_red(result):
    assert result.status != 0, result.output
    assert result.run["verdict"] != "pass", result.output
    assert len(result.cases) == result.run["cases"]
    assert "PASS" not in (result.out / "summary.md").read_text().partition("\n")[0]


@pytest.mark.parametrize("more", [[], ["-m", "not vox_case"], ["--vox-baseline=voxcheck-out"]])
def test_without_a_mistake_it_passes(gated, workers, more):
    run = gated.run(*COMMAND, *more, *workers).passed().run
    assert run["verdict"] == "pass"
    assert run["calls"]["python:voice:speak"]["made"] == 0


@pytest.mark.parametrize("name", MISTAKES)
def test_each_mistake_stops_the_release_and_says_why(gated, name):
    _, apply, says = MISTAKES[name]
    result = gated.run(*COMMAND, *(apply(gated) or ()))
    assert_red(result)
    assert says in result.output, result.output


@pytest.mark.parametrize("seed", SEEDS)
def test_no_mixture_of_mistakes_exits_0(gated, seed):
    draw = random.Random(seed)
    # One of a kind, and the files last, so that no mistake undoes another.
    kinds = ["model", "judge", "baseline", "selection", "files"]
    arguments = draw.choice([[], ["-n", "2"], ["-x"], ["--continue-on-collection-errors"]])
    for kind in sorted(draw.sample(kinds, draw.randint(1, 3)), key=kinds.index):
        apply = draw.choice([each for of, each, _ in MISTAKES.values() if of == kind])
        arguments += apply(gated) or ()
    assert_red(gated.run(*COMMAND, *arguments))
