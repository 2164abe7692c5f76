import sys
from types import ModuleType

import numpy as np
import pytest

from tests.project import RATE, ROOT
from voxcheck.audio.clip import Clip
from voxcheck.backends import distillmos
from voxcheck.backends.distillmos import DistillMOS
from voxcheck.core.errors import Fatal
from voxcheck.core.requests import Appraise
from voxcheck.tasks.quality.task import Quality

BACKEND = DistillMOS()
FIXTURES = ROOT / "fixtures" / "quality"


def rate(clip):
    return BACKEND.run([Appraise(clip)])[0].value["mos"]


def test_it_loads_quietly_without_torchaudio_and_tells_hiss_from_clean_speech(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "torchaudio", None)
    DistillMOS().load()
    assert capsys.readouterr().out == ""
    clean, hiss = (rate(Clip.from_file(FIXTURES / f"01-{kind}.ogg")) for kind in ("clean", "hiss"))
    assert hiss < Quality().miss_below < clean


def test_audio_of_several_windows_gets_the_packages_own_score(monkeypatch):
    import torch

    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "torchaudio", ModuleType("torchaudio"))
        from distillmos import ConvTransformerSQAModel

    files = sorted(FIXTURES.glob("0[1-3]*.ogg"))
    samples = np.concatenate([Clip.from_file(file).samples for file in files])[: 8 * RATE]
    with torch.inference_mode():
        theirs = ConvTransformerSQAModel().eval()(torch.tensor(samples)[None]).item()
    assert rate(Clip(samples, RATE)) == pytest.approx(theirs, abs=1e-4)


def test_a_missing_package_is_named_with_the_command(monkeypatch):
    monkeypatch.setattr(distillmos, "find_spec", lambda name: None)
    with pytest.raises(Fatal, match="pip install --no-deps distillmos xls-r-sqa"):
        DistillMOS().fingerprint()
