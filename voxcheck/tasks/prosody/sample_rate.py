"""Whether speech is played at half or twice the sample rate that it was made at."""

import numpy as np

from voxcheck.tasks.prosody.voice import SpokenFrames


def playback_speed(frames: SpokenFrames) -> float:
    """0.5, 1 or 2."""
    pitch = np.median(frames.hertz[frames.hertz > 0]) if frames.hertz.any() else 150
    return 0.5 if pitch < 65 else 2 if pitch > 400 else 1
