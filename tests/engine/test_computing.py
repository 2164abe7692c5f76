import math
import subprocess
import sys
from dataclasses import dataclass

import pytest

from tests.project import tone
from voxcheck import Clip
from voxcheck.engine.requests.session import with_calls
from voxcheck.tasks.signal.detectors import Thresholds

RAN = []


@dataclass(frozen=True)
class Peak:
    height: float
    place: tuple[float, float]


def peak(clip, gain) -> Peak:
    RAN.append(gain)
    return Peak(clip.samples.max() * gain, (clip.seconds, math.inf))


def has_own_range(limits):
    return limits.has_own_range


def compute(store, *arguments):
    return with_calls(lambda calls: calls.compute(*arguments), store)


def test_a_result_is_reused_whole_and_only_for_the_same_arguments(tmp_path):
    RAN.clear()
    first = compute(tmp_path, peak, Clip(tone(), 16000), 2)
    assert first == Peak(tone().max() * 2, (len(tone()) / 16000, math.inf))
    assert compute(tmp_path, peak, Clip(tone(), 16000), 2) == first
    assert compute(tmp_path, peak, Clip(tone(), 16000), 3) != first
    assert compute(tmp_path, peak, Clip(tone() / 2, 16000), 2) != first
    assert RAN == [2, 3, 2]


def test_a_stated_setting_is_told_from_its_default(tmp_path):
    stated = Thresholds(min_loudness=Thresholds().min_loudness)
    assert [compute(tmp_path, has_own_range, each) for each in (Thresholds(), stated)] == [
        False,
        True,
    ]


def test_a_function_that_could_hold_state_is_refused(tmp_path):
    with pytest.raises(TypeError, match="may hold state"):
        compute(tmp_path, lambda: 1)


def test_a_change_to_a_helper_leaves_no_old_result_standing(tmp_path):
    package = tmp_path / "mine"
    package.mkdir()
    (package / "__init__.py").write_text("from mine.helper import GAIN\ndef gain(): return GAIN")
    program = (
        "import mine, pathlib; from voxcheck.engine.requests.session import with_calls; "
        "print(with_calls(lambda calls: calls.compute(mine.gain), pathlib.Path('store')))"
    )
    for gain in ("1", "22"):
        (package / "helper.py").write_text(f"GAIN = {gain}")
        printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
        assert printed.strip() == gain
