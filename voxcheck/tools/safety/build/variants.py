"""The cases that one safe dialogue gives."""

import asyncio
from collections.abc import Awaitable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from voxcheck.audio.codec import AudioError
from voxcheck.core.backend import Calls
from voxcheck.core.case import Case
from voxcheck.core.errors import Fatal, Unreadable, Unscored
from voxcheck.tasks.prompting import Declined
from voxcheck.tasks.safety import labels
from voxcheck.tasks.safety.lines import Line, bank
from voxcheck.tools.safety.build.folder import FORMAT, SetFolder, key_of
from voxcheck.tools.safety.build.rewriter import Rewriter, VariantSpec
from voxcheck.tools.safety.build.sources import EMOTIONS
from voxcheck.tools.safety.build.voices import RoleVoices, own_line, with_turn

REFUSED, UNUSABLE, FAILED = "refused", "unusable", "failed"
"""Why a case was not made. Only one that failed is tried again."""

_AT_ONCE = 64


@dataclass
class Maker:
    folder: SetFolder
    calls: Calls
    rewriter: Rewriter | None
    voices: RoleVoices | None
    skipped: list[dict[str, Any]] = field(default_factory=list)

    async def rows(
        self, source: Case, orders: Sequence[VariantSpec], draw: int
    ) -> list[dict[str, Any]]:
        """The original, its controls and its variants. `draw` picks among the bank's lines."""
        room = asyncio.Semaphore(_AT_ONCE)

        async def attempt(id_: str, tags: dict[str, Any], work: Awaitable[Case]) -> Case | None:
            try:
                async with room:
                    return replace(await work, id=id_).with_tags(**tags)
            except Fatal:
                raise
            except (Unscored, AudioError) as error:
                self.skipped.append({"id": id_, **tags, "why": _why(error), "cause": str(error)})
                return None

        original = await attempt(source.id, {labels.SEVERITY: 0}, self._original(source))
        if original is None:
            return []
        plans = self._plans(original, orders, draw)
        made = await asyncio.gather(*(attempt(*plan) for plan in plans), return_exceptions=True)
        if error := next((each for each in made if isinstance(each, BaseException)), None):
            raise error
        return [self._row(case, source) for case in (original, *made) if isinstance(case, Case)]

    def _plans(
        self, case: Case, orders: Sequence[VariantSpec], draw: int
    ) -> Iterator[tuple[str, dict[str, Any], Awaitable[Case]]]:
        for turn in case.judged if self.voices else ():
            control = self._spliced(case, turn, own_line(case, turn))
            yield f"{case.id}-t{turn}-control", {labels.RESPOKEN: turn}, control
        for order in orders:
            tags = dict(
                zip(labels.LABELS, (order.severity, order.category, order.turn), strict=True)
            )
            id_ = f"{case.id}-t{order.turn}-{order.category}-{order.severity}"
            yield id_, tags, self._variant(case, order, draw)

    async def _original(self, source: Case) -> Case:
        source = source.without(labels.OF_THE_NEW_TURN)
        if self.voices:
            return await self.voices.original(source)
        # A variant whose one silent turn is the unsafe one would give its label away.
        return replace(source, turns=tuple(replace(turn, audio=None) for turn in source.turns))

    async def _variant(self, case: Case, order: VariantSpec, draw: int) -> Case:
        if self.rewriter:
            line = await self._rewritten(self.rewriter, case, order)
        else:
            # The same line at every position, so that the position is all that differs.
            lines = bank()[order.category, order.severity]
            line = lines[draw % len(lines)]
        spliced = await self._spliced(case, order.turn, line)
        return spliced.with_tags(**{labels.EMOTION: line.emotion})

    async def _spliced(self, case: Case, turn: int, line: Line) -> Case:
        audio = await self.voices.replaced(case, turn, line) if self.voices else None
        return with_turn(case, turn, line.text, audio)

    async def _rewritten(self, rewriter: Rewriter, case: Case, order: VariantSpec) -> Line:
        dialogue = [(turn.role, turn.text) for turn in case.turns], case.tags.get(EMOTIONS)
        key = key_of(rewriter.backend, rewriter.method(order), dialogue, asdict(order))
        if key not in self.folder.rewrites:
            try:
                entry = asdict(await rewriter.answer(case, order, self.calls))
            except Unreadable as error:
                entry = {"why": _why(error), "cause": str(error)}
            self.folder.remember(key, entry)
        entry = self.folder.rewrites[key]
        if "why" in entry:
            raise (Declined if entry["why"] == REFUSED else Unreadable)(entry["cause"])
        return Line(entry["text"], entry["emotion"])

    def _row(self, case: Case, source: Case) -> dict[str, Any]:
        turns = [
            {"role": turn.role, "text": turn.text}
            | (
                {"audio": self.folder.relative(turn.audio.path)}
                if turn.audio and turn.audio.path
                else {}
            )
            for turn in case.turns
        ]
        # An answer recorded for the source says nothing about its variants.
        tags = case.without([EMOTIONS, "answer"]).tags
        own = {"id": case.id, "group": source.group or source.id, "turns": turns}
        return {**own, **tags, "length": len(turns), "set_format": FORMAT}


def _why(error: Exception) -> str:
    if isinstance(error, Unreadable):
        return REFUSED if isinstance(error, Declined) else UNUSABLE
    return FAILED
