"""The judges that compare speaker embeddings."""

import asyncio
from abc import ABC
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np

from voxcheck.backends.weights import content_digest
from voxcheck.core.backend import Calls
from voxcheck.core.case import Case
from voxcheck.core.errors import Fatal, InputError, Unscored
from voxcheck.core.requests import Embed
from voxcheck.core.settings import LocalPath, Number
from voxcheck.core.task import BackendJudge
from voxcheck.readers.text import shown
from voxcheck.stats.bootstrap import Floats
from voxcheck.tasks.shared.turns import judged_audio
from voxcheck.tasks.speaker.calibration import Calibration, Rule
from voxcheck.tasks.speaker.changes import REVISION, ChangeSearch
from voxcheck.tasks.speaker.comparison import Scorer
from voxcheck.tasks.speaker.pieces import TOO_SHORT, piece_by_piece
from voxcheck.tasks.speaker.rules import PAPER_THRESHOLDS, direction, turn_scores
from voxcheck.tasks.speaker.setting import VoiceTask, turn_by_turn
from voxcheck.tasks.speaker.voices import Voices, embed_speech

_READY = {"ge2e": Path(__file__).with_name("calibrations") / "ge2e.json"}


class EmbeddingJudge(BackendJudge, ABC):
    """A rule over any embedder, with the calibration that the rule needs."""

    asks = Embed
    built_in_method = True

    rule: Rule = "calibrated"
    """How embeddings are compared: `calibrated`, `pairwise`, `centroid` or `reference`."""
    calibration: LocalPath | None = None
    """A file from `voxcheck calibrate`. One for `ge2e` is built in."""

    def check(self, cases: Sequence[Case], task: VoiceTask) -> None:
        self._calibration  # noqa: B018
        if task.alone and self.rule in ("pairwise", "centroid"):
            raise InputError(f"the {self.rule} rule needs the other turns. Turn `alone` off")
        if not task.reference and self.rule == "reference":
            raise InputError("the reference rule needs the reference. Turn `reference` on")

    def method(self, task: Any) -> Any:
        return self._file and content_digest(self._file)

    def require(self, has_reference: bool, turns: int, least_turns: int) -> None:
        """Raise `Unscored` if the rule lacks what it compares with."""
        if self.rule == "reference" and not has_reference:
            raise Unscored("the reference rule needs a reference. Add one, or choose another rule")
        if self.rule in ("pairwise", "centroid") and turns < least_turns:
            raise Unscored(f"too few turns for the {self.rule} rule. Add one, or change the rule")
        if turns + has_reference < least_turns:
            raise Unscored(TOO_SHORT)

    @cached_property
    def _scorer(self) -> Scorer | None:
        """Found at the first answer, since the embedder's weights may have to be fetched."""
        if self._file is None or self._calibration is None:
            return None
        if self._calibration.fingerprint != self.backend.fingerprint():
            raise Fatal(
                f"{shown(self._file)} was fitted to {self._calibration.embedder}, and "
                f"{self.backend.label} now has other weights. Run voxcheck calibrate for these"
            )
        return self._calibration.scorer

    @property
    def _file(self) -> Path | None:
        if self.calibration is None and self.rule == "calibrated":
            return _READY.get(self.backend.label)
        return self.calibration

    @cached_property
    def _calibration(self) -> Calibration | None:
        if self._file is None and self.rule == "calibrated":
            raise InputError(
                f"{self.backend.label} has no calibration, and thresholds do not carry between "
                "embedders. Make one with voxcheck calibrate and name it as the judge's "
                "`calibration`, or set `rule` to pairwise, centroid or reference"
            )
        return None if self._file is None else Calibration.read(self._file)


class Embedding(EmbeddingJudge):
    """Names the turns whose voice is too far from the rest, or changes part way."""

    threshold: Number | None = None
    """The rule's threshold. Default: the calibration's, or else SpeakerSleuth's."""
    within_turns: bool = True
    """Whether the calibrated rule also searches for a change of voice inside each turn."""

    def check(self, cases: Sequence[Case], task: VoiceTask) -> None:
        super().check(cases, task)
        self._threshold  # noqa: B018

    def method(self, task: Any) -> Any:
        own = super().method(task)
        return [own, REVISION] if self._looks_within(task) else own

    async def answer(self, case: Case, task: VoiceTask, calls: Calls) -> Any:
        if self._looks_within(task):
            return await self._find_changes(case, calls)
        find = partial(self._find, calls=calls)
        return await (turn_by_turn if task.alone else piece_by_piece)(case, find)

    def _looks_within(self, task: VoiceTask) -> bool:
        return self.within_turns and self.rule == "calibrated" and not task.alone

    async def _find(self, case: Case, calls: Calls) -> dict[str, Any]:
        self.require(case.reference is not None, len(judged_audio(case)), least_turns=2)
        return self._compare(case, await self._embed(case, calls))

    async def _find_changes(self, case: Case, calls: Calls) -> dict[str, Any]:
        """The odd turns, and with them those that change voice."""
        turns, voices = judged_audio(case), await self._embed(case, calls)
        assert self._scorer is not None
        search = ChangeSearch(self._scorer, self._threshold, self.backend, calls)
        places = range(len(voices))
        searches = (
            search.likeliest(clip, voices[[n for n in places if n != own]])
            for own, clip in zip(places[-len(turns) :], turns.values(), strict=True)
        )
        searched = zip(turns, await asyncio.gather(*searches), strict=True)
        likeliest = {turn: change for turn, change in searched if change}
        changes = {turn: c for turn, c in likeliest.items() if c.odds > self._threshold}
        if len(voices) > 1:
            whole = self._compare(case, voices)
        elif likeliest:
            sides = {str(turn): round(c.similarity, 4) for turn, c in likeliest.items()}
            whole = {"inconsistent": [], "similarity": sides, "threshold": self._threshold}
        else:
            raise Unscored(TOO_SHORT)
        return whole | {
            "inconsistent": sorted({*whole["inconsistent"], *changes}),
            "changes": {str(turn): [c.start, c.end] for turn, c in changes.items()},
            "change_scores": {str(turn): round(c.odds, 4) for turn, c in likeliest.items()},
        }

    async def _embed(self, case: Case, calls: Calls) -> Voices:
        clips = {} if case.reference is None else {"the reference": case.reference}
        clips |= {f"turn {number}": clip for number, clip in judged_audio(case).items()}
        return await embed_speech(clips, self.backend, calls)

    def _compare(self, case: Case, voices: Voices) -> dict[str, Any]:
        turns, has_reference = case.judged, case.reference is not None
        scores = turn_scores(self.rule, voices, has_reference, self._scorer)
        is_odd = direction(self.rule) * (scores - self._threshold) > 0
        plain = turn_scores(
            "reference" if has_reference else "pairwise", voices, has_reference, None
        )

        def by_turn(numbers: Floats) -> dict[str, float]:
            pairs = zip(turns, numbers.round(4).tolist(), strict=True)
            return {str(turn): number for turn, number in pairs if np.isfinite(number)}

        return {
            "inconsistent": [turn for turn, odd in zip(turns, is_odd, strict=True) if odd],
            "similarity": by_turn(plain),
            "scores": by_turn(scores),
            "threshold": self._threshold,
        }

    @cached_property
    def _threshold(self) -> float:
        known = PAPER_THRESHOLDS if self._calibration is None else self._calibration.thresholds
        if self.threshold is None and self.rule not in known:
            raise InputError(
                f"the calibration has no threshold for the {self.rule} rule, since its cases did "
                "not allow one. Set `threshold`, or calibrate on cases with a reference"
            )
        if self.threshold is None:
            return known[self.rule]
        low, high = {"calibrated": (-np.inf, np.inf), "centroid": (0, 2)}.get(self.rule, (-1, 1))
        if not low < self.threshold < high:
            raise InputError(
                f"threshold is {self.threshold:g}, but the {self.rule} rule's scores run from "
                f"{low} to {high}. Choose one in between"
            )
        return self.threshold
