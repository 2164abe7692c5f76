import numpy as np

from voxcheck.audio.frames import centred_frames, frames_around


def test_a_frame_loses_its_mean_and_a_part_frame_is_left_out():
    assert centred_frames(np.float32([1, 3, 5, 5, 9]), 2).tolist() == [[-1, 1], [0, 0]]


def test_frames_are_padded_beyond_both_ends():
    rows = frames_around(np.float32([1, 2, 3]), np.array([0, 1, 2]), 2, pad=9)
    assert rows.tolist() == [[9, 9, 1, 2], [9, 1, 2, 3], [1, 2, 3, 9]]
