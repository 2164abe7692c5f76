"""Dead air. A pause is entered and left gently, but a hole has speech right up to its edge."""

from collections.abc import Callable, Iterator

import numpy as np

from voxcheck.tasks.signal.channel import ChannelLevels

HOLE_DB = 55
"""Sound this far below the loud syllables is as good as none."""
LONG_PAUSE = 1.5
"""Seconds. One voice seldom pauses for longer, unless it is listening to another."""
_OVER_FLOOR_DB = 6
_UNUSUAL_DB = 12


def find_holes(
    channel: ChannelLevels, seconds: float, edge: float, may_stop: Callable[[float, float], bool]
) -> list[tuple[float, float]]:
    """Holes of at least `seconds`, in order. `edge` is in dB under the loud syllables.

    `may_stop(start, end)` excuses stopping dead there, but not resuming in mid-sound as well.
    """
    found = list(_holes(channel, -HOLE_DB, seconds, -edge, may_stop))
    if (quiet := quiet_level(channel)) > -HOLE_DB:
        in_noise = list(_holes(channel, quiet, seconds, -edge, may_stop))
        found += [(a, b) for a, b in in_noise if not any(a < d and c < b for c, d in found)]
    return sorted(found)


def quiet_level(channel: ChannelLevels) -> float:
    """The level, against the loud syllables, under which there is only the floor."""
    return max(-HOLE_DB, channel.quiet - channel.loud + _OVER_FLOOR_DB)


def pauses(channel: ChannelLevels, quiet: float, seconds: float) -> list[tuple[int, int]]:
    """The frames of each quiet stretch with sound on both sides."""
    is_quiet = channel.levels < channel.loud + quiet
    runs = np.flatnonzero(np.diff(is_quiet, prepend=False, append=False)).reshape(-1, 2)
    runs = runs[(runs[:, 1] - runs[:, 0] + 2) * channel.frame >= seconds]
    return [(first, last) for first, last in runs.tolist() if first > 0 and last < len(is_quiet)]


def _holes(
    channel: ChannelLevels,
    quiet: float,
    seconds: float,
    edge: float,
    may_stop: Callable[[float, float], bool],
) -> Iterator[tuple[float, float]]:
    # One frame can hold no hole, whatever the setting.
    if not (gaps := pauses(channel, quiet, max(seconds, 4 * channel.frame))):
        return
    levels = channel.levels - channel.loud
    padded, stops, starts = np.pad(levels, 8, constant_values=-200), [], []
    for first, last in gaps:
        # A click in a pause has hard edges too, but no sound behind them.
        before, after = padded[first : first + 8], padded[last + 8 : last + 16]
        stops.append(min(before[-2:].max(), np.median(before) + 15))
        attack = channel.attack(last, channel.loud + quiet) - channel.loud
        starts.append(min(attack, np.median(after) + 15))
    # Trimming and noise gates leave hard edges too, but at every pause and at both ends.
    sound = levels[levels >= quiet]
    usual = max(sound[0], *sound[-2:], *np.sort(np.maximum(stops, starts))[-2:-1])
    unusual, few = max(edge - 14, usual + _UNUSUAL_DB), len(gaps) < 3
    for (first, last), stop, start in zip(gaps, stops, starts, strict=True):
        span = (first * channel.frame, last * channel.frame)
        if may_stop(*span):
            is_hole = min(stop, start) > max(edge + 2, quiet + 10)
        else:
            is_hole = min(stop, start) > max(edge - 4, quiet + 10) or stop > max(edge, quiet + 15)
            if quiet == -HOLE_DB:
                # A codec smears the edge over a few frames.
                is_hole |= np.median(padded[first + 1 : first + 8]) > edge + (4 if few else 8)
                if span[1] - span[0] < LONG_PAUSE:
                    # A word may start hard after a gentle fade, and among many, one will.
                    was_cut = stop > quiet + 7 and start > unusual
                    is_hole |= stop > unusual or (few and (was_cut or start > edge + 6))
        # Sound that is still fading beneath a high floor has not stopped.
        fading = levels[first + 1 : first + 5].mean() > np.median(levels[first:last]) + 4
        if is_hole and not (fading and quiet > -HOLE_DB):
            yield span
