"""The detectors that need no model. All but silence and loudness are indifferent to gain."""

import math
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from voxcheck.audio.speech import Span
from voxcheck.core.settings import Number, Settings
from voxcheck.tasks.signal.channel import ChannelLevels, Stretch
from voxcheck.tasks.signal.clicks import Spike
from voxcheck.tasks.signal.findings import Finding
from voxcheck.tasks.signal.holes import HOLE_DB, LONG_PAUSE, find_holes, pauses, quiet_level

Positive = Annotated[Number, Field(gt=0)]

_LISTENING_DB = 15
"""A side of a call that stays this far below the other is listening, not speaking."""
_TURN_SECONDS = 0.85
"""A shorter hole leaves the other side no time for a turn. A speaker gives way about as fast."""
_MOST_CLICKS = 3
"""More than this in ten seconds are one finding."""
_LETTERS_A_SECOND = 14
_SPARE_SECONDS = 3.0
_UNSCALED_LUFS = 30


class Thresholds(Settings):
    """Where each detector draws its line."""

    min_clipped_samples: int = Field(default=2, ge=2)
    """The fewest flattened samples in ten seconds that count as clipping."""
    min_dead_air: Positive = 0.15
    """The shortest dropout that counts as dead air, in seconds."""
    dead_air_edge: Positive = 16.0
    """A gap is dead air when it interrupts sound within this many dB of the loud syllables."""
    min_snr: Number = 15.0
    """The lowest SNR allowed, in dB: the loudest half second against the steady noise."""
    silence_below: Number = -60.0
    """A turn that is quieter than this, in LUFS, counts as silent."""
    cut_off_edge: Positive = 14.0
    """Speech is cut off when it ends within this many dB of the loud syllables."""
    max_length_ratio: Annotated[Number, Field(gt=1)] = 3.0
    """How many times longer or shorter than a usual reading of its text the audio may be."""
    min_loudness: Number = -50.0
    """The lowest loudness allowed for a turn, in LUFS. Calls are checked only if it is set."""
    max_loudness: Number = -5.0
    """The highest loudness allowed for a turn, in LUFS. Calls are checked only if it is set."""

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if self.min_loudness >= self.max_loudness:
            raise ValueError("min_loudness is not below max_loudness. Both are LUFS, such as -23")
        return self

    @property
    def has_own_range(self) -> bool:
        return bool({"min_loudness", "max_loudness"} & self.model_fields_set)


def clipping(channel: ChannelLevels, limits: Thresholds) -> Iterator[Finding]:
    spans = (piece.clipped for piece in channel.pieces if piece.clipped)
    for start, end, count in spans:
        if count >= limits.min_clipped_samples:
            yield Finding("clipping", start, end, f"{count} samples flattened")


def wrap_around(channel: ChannelLevels) -> Iterator[Finding]:
    for piece in channel.pieces:
        if piece.wrapped:
            yield Finding("wrap_around", *piece.wrapped[:2], "samples overflow")


def clicks(channel: ChannelLevels, loud: float) -> Iterator[Finding]:
    """One spike that no mouth could make, or two in ten seconds that few mouths do.

    `loud` is the level of the loud syllables on any side, since a listener has none.
    """
    # A long recording gives chance many tries.
    tries = math.log10(len(channel.pieces))

    def spikes(piece: Stretch, slack: float) -> Iterator[Spike]:
        for spike in piece.spikes:
            # Overflow has its own name, and the corner of a clipped crest is like a smeared click.
            if not _within(piece.wrapped, spike.seconds) and (
                spike.is_instant(loud, slack)
                or (spike.is_smeared(loud, slack) and not _within(piece.clipped, spike.seconds))
            ):
                yield spike

    for piece in channel.pieces:
        sure = list(spikes(piece, -2 * tries))
        likely = [spike for spike in spikes(piece, 3.5 - 2 * tries) if spike.alone > 3]
        found = sorted({spike.seconds for spike in (sure + likely if len(likely) > 1 else sure)})
        if len(found) > _MOST_CLICKS:
            yield Finding("clicks", found[0], found[-1], f"{len(found)} of them")
        else:
            yield from (Finding("clicks", seconds, seconds + 0.002) for seconds in found)


def _within(span: tuple[float, float, int] | None, seconds: float) -> bool:
    return span is not None and span[0] - 0.01 < seconds < span[1] + 0.01


def dead_air(
    channel: ChannelLevels,
    limits: Thresholds,
    other: Sequence[Span] | None = None,
    one_side: bool = False,
) -> Iterator[Finding]:
    """In a call, to stop dead is no defect if the other side takes over.

    `other` is when that side speaks. In a recording of `one_side`, it may do so in any long pause.
    """

    def may_stop(start: float, end: float) -> bool:
        interrupted = any(span.start < start < span.end for span in other or ())
        return interrupted or (one_side and end - start > _TURN_SECONDS)

    for start, end in find_holes(channel, limits.min_dead_air, limits.dead_air_edge, may_stop):
        answered = any(s.start < end and start < s.end + _TURN_SECONDS for s in other or ())
        if not (answered and end - start > _TURN_SECONDS):
            yield Finding("dead_air", start, end)


def takes_turns(channel: ChannelLevels) -> bool:
    """Whether it falls silent for long enough to be one side of a call."""
    return bool(pauses(channel, max(quiet_level(channel), -30), LONG_PAUSE))


def noise(channel: ChannelLevels, limits: Thresholds, loudest_side: float) -> Iterator[Finding]:
    """`loudest_side` keeps the room tone of someone who only listens from counting as noise."""
    speech = max(channel.loudest, loudest_side - _LISTENING_DB)
    for noisy, run in groupby(channel.pieces, lambda piece: speech - piece.floor < limits.min_snr):
        if noisy:
            pieces = list(run)
            margin = max(0, speech - max(piece.floor for piece in pieces))
            detail = f"the speech is {margin:.0f} dB above it"
            yield Finding("noise", pieces[0].start, pieces[-1].end, detail)


def round_trip(channel: ChannelLevels) -> Iterator[Finding]:
    for low_rate, run in groupby(channel.pieces, lambda piece: piece.folded_at):
        if low_rate:
            pieces = list(run)
            detail = f"through {low_rate} Hz"
            yield Finding("round_trip", pieces[0].start, pieces[-1].end, detail)


def cut_off(channel: ChannelLevels, limits: Thresholds) -> Iterator[Finding]:
    """Silence added after the last sound does not hide how that sound ended."""
    end = int(np.flatnonzero(channel.levels > channel.loud - HOLE_DB)[-1]) + 1
    level = float(np.median(channel.levels[max(0, end - 5) : end]))
    if level > max(channel.loud - limits.cut_off_edge, channel.pieces[-1].floor + 8):
        seconds = end * channel.frame
        yield Finding("cut_off", max(0, seconds - 0.05), seconds, "it ends in mid-sound")


def length(seconds: float, text: str, limits: Thresholds) -> Iterator[Finding]:
    usual, ratio = reading_seconds(text), limits.max_length_ratio
    detail = f"{seconds:.1f} s for a text that takes about {usual:.1f} s"
    if seconds > ratio * usual + _SPARE_SECONDS:
        yield Finding("runaway", usual, seconds, detail)
    # Only letters count here: a price or a tag may take far less time than its length suggests.
    elif seconds < sum(letter.isalpha() for letter in text) / _LETTERS_A_SECOND / ratio:
        yield Finding("cut_off", seconds, seconds, detail)


def level(
    loudness: float, channels: Sequence[ChannelLevels], limits: Thresholds
) -> Iterator[Finding]:
    """Silence, or else loudness out of range."""
    seconds, detail = channels[0].seconds, f"{loudness:.1f} LUFS"
    sound = max(np.sum(each.levels > each.loud - 30) * each.frame for each in channels)
    if loudness < limits.silence_below:
        yield Finding("silence", 0, seconds, detail)
    elif sound < 0.06:
        yield Finding("silence", 0, seconds, "nothing but a click")
    elif not limits.min_loudness <= loudness <= limits.max_loudness:
        unscaled = "; float samples must lie between -1 and 1, so divide 16-bit values by 32768"
        yield Finding("loudness", 0, seconds, detail + unscaled * (loudness > _UNSCALED_LUFS))


def reading_seconds(text: str) -> float:
    """Roughly how long a text takes to say, in any alphabet."""

    def letters(character: str) -> int:
        if character.isdigit() or unicodedata.category(character)[0] == "S" or character in "%&@#/":
            return 6
        return 3 if unicodedata.east_asian_width(character) == "W" else 1

    return sum(map(letters, " ".join(text.split()))) / _LETTERS_A_SECOND
