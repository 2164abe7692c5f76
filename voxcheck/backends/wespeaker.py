"""`wespeaker:FILE.onnx`: a speaker embedder in the form that WeSpeaker exports."""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from voxcheck.audio.codec import Samples
from voxcheck.backends.embedder import RATE, Embedder
from voxcheck.core.errors import Fatal, InputError, needs_extra

_USUAL_BANDS = 80


class WeSpeaker(Embedder):
    """The file takes Kaldi filter banks, as (batch, frames, bands), and returns embeddings."""

    def check(self) -> None:
        if not (self.folder / self.name).is_file():
            raise InputError(f"{self.label!r} names no file. Write wespeaker:PATH.onnx")

    def embed(self, speech: Samples) -> Samples:
        (wanted,) = self._parts.get_inputs()
        bands = wanted.shape[2] if isinstance(wanted.shape[2], int) else _USUAL_BANDS
        # Some exports also return an earlier layer. The embedding is the last output.
        *_, vectors = self._parts.run(None, {wanted.name: _filter_banks(speech, bands)[None]})
        return np.asarray(vectors).ravel()

    @property
    def _weights(self) -> list[Path]:
        return [self.folder / self.name]

    @cached_property
    def _parts(self) -> Any:
        with needs_extra("judges", "wespeaker"):
            import kaldi_native_fbank  # noqa: F401

        session = self.onnx_session(self._weights[0], "Name an ONNX file")
        if [len(each.shape) for each in session.get_inputs()] != [3]:
            raise Fatal(
                f"{self.label} does not take one input of (batch, frames, bands). "
                "Name a file in the form that WeSpeaker exports"
            )
        return session


def _filter_banks(speech: Samples, bands: int) -> Samples:
    """As WeSpeaker computes them, but without dither, so that a clip has one vector."""
    import kaldi_native_fbank

    options = kaldi_native_fbank.FbankOptions()
    options.frame_opts.dither = 0
    options.frame_opts.window_type = "hamming"
    options.mel_opts.num_bins = bands
    bank = kaldi_native_fbank.OnlineFbank(options)
    bank.accept_waveform(RATE, (speech * 2**15).tolist())
    bank.input_finished()
    frames = np.array([bank.get_frame(at) for at in range(bank.num_frames_ready)], np.float32)
    return np.asarray(frames - frames.mean(axis=0))
