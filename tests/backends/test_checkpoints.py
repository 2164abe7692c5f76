import pickle

import numpy as np
import pytest

from voxcheck.backends.checkpoints import read_checkpoint
from voxcheck.backends.weights import hub_file
from voxcheck.core.errors import Fatal


@pytest.mark.parametrize("kind", ["float32", "float16", "bfloat16"])
def test_every_format_gives_the_tensors_that_torch_saved(tmp_path, kind):
    import torch
    from safetensors.torch import save_file

    whole = torch.randn(6, 4).to(getattr(torch, kind))
    views = {"whole": whole, "turned": whole[2:].T, "learned": torch.nn.Parameter(whole[1] * 2)}
    torch.save({"step": 3, "state": views}, tmp_path / "new.pt")
    torch.save(views, tmp_path / "old.pt", _use_new_zipfile_serialization=False)
    save_file({k: v.contiguous().clone() for k, v in views.items()}, tmp_path / "w.safetensors")
    for name, part in (("new.pt", "state"), ("old.pt", None), ("w.safetensors", None)):
        found = read_checkpoint(tmp_path / name, part)
        assert found.keys() == views.keys()
        assert all(np.array_equal(found[k], v.detach().float().numpy()) for k, v in views.items())


def test_a_checkpoint_cannot_run_code(tmp_path):
    (tmp_path / "w.pt").write_bytes(pickle.dumps(print))
    with pytest.raises(pickle.UnpicklingError, match=r"builtins\.print"):
        read_checkpoint(tmp_path / "w.pt")


def test_a_file_that_is_not_what_the_hub_stated_is_refused_and_removed(tmp_path, monkeypatch):
    (blob := tmp_path / ("0" * 64)).write_text("damaged")
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda *_, **__: str(blob))
    with pytest.raises(Fatal, match="wrong SHA-256"):
        hub_file("some/model", "model.safetensors")
    assert not blob.exists()
