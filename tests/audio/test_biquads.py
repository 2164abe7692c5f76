import numpy as np
import pytest
from scipy.signal import butter, sosfilt

from voxcheck.audio.biquads import Biquads


@pytest.mark.parametrize("rate", [8000, 48000, 192000])
@pytest.mark.parametrize("length", [1, 31, 4096, 100_001])
def test_it_equals_sosfilt(rate, length):
    sections = np.vstack(
        [butter(2, 3000, fs=rate, output="sos"), butter(2, 38, "high", fs=rate, output="sos")]
    )
    rumble = np.sin(2 * np.pi * 20 * np.arange(length) / rate)
    samples = np.float32(np.random.default_rng(0).normal(0.3, 0.1, length) + rumble)
    expected = sosfilt(sections, samples.astype(float) - 0.25)
    np.testing.assert_allclose(Biquads(sections)(samples, 0.25), expected, atol=1e-4)
