"""The cases as the page's data: a short row for each, and details that are parsed when opened."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from voxcheck.core.run import AudioRecord, CaseRecord, TakeRecord, TurnRecord
from voxcheck.readers.runs import SavedRun
from voxcheck.reports.page.embedding import array, embedded
from voxcheck.reports.page.sections import Section
from voxcheck.reports.page.sounds import Sounds

_CHUNK = 200
_LONGEST_TEXT, _LONGEST_CAUSE = 20_000, 300
_OUTCOMES = ("miss", "unscored", "hit")
_EMPTY: tuple[Any, ...] = (None, "", [], {})
_ROWS_SHARE, _DETAILS_SHARE = 0.4, 0.8
"""Of the budget, how much may be gone before rows, and then details, are cut off."""


class CaseData:
    def __init__(self, saved: SavedRun, tasks: list[Section], sounds: Sounds, budget: int) -> None:
        self._sounds = sounds
        self._shared: dict[str, int] = {}
        self._turns: dict[TurnRecord, int] = {}
        self._spent = 0
        ordered = _worst_first(saved, tasks)
        self._total = len(ordered)
        self._rows: list[str] = []
        for task, variant, case in ordered:
            cause = (case.cause or "")[:_LONGEST_CAUSE]
            row = embedded([task, variant, case.id, case.outcome, cause, self._share(case.tags)])
            if not self._afford(row, budget * _ROWS_SHARE):
                break
            self._rows.append(row)
        self._details: list[str] = []
        for task, _, case in ordered[: len(self._rows)]:
            detail = embedded(self._detail(case, tasks[task]))
            if not self._afford(detail, budget * _DETAILS_SHARE):
                break
            self._details.append(detail)
        sounds.encode(budget - self._spent)

    def blocks(self) -> dict[str, str]:
        chunks = (self._details[at : at + _CHUNK] for at in range(0, len(self._details), _CHUNK))
        return {
            "rows": f'{{"rows":{array(self._rows)},"chunk":{_CHUNK}}}',
            "shared": array(self._shared),
            "sounds": embedded(self._sounds.table()),
            **{f"details-{n}": array(chunk) for n, chunk in enumerate(chunks)},
        }

    def left_out(self) -> Iterator[str]:
        if unlisted := self._total - len(self._rows):
            yield f"the {unlisted:,} least bad cases, which cases.jsonl lists"
        if bare := len(self._rows) - len(self._details):
            yield f"the details of {bare:,} cases, which cases.jsonl has"

    def _afford(self, text: str, budget: float) -> bool:
        self._spent += len(text) + 1
        return self._spent <= budget

    def _share(self, data: Any) -> int:
        """Tags and turns repeat between cases and variants, so each is written once."""
        text = embedded(_clipped(data))
        if text not in self._shared:
            self._shared[text] = len(self._shared)
            self._spent += len(text) + 1
        return self._shared[text]

    def _detail(self, case: CaseRecord, task: Section) -> dict[str, Any]:
        exhibits = task.exhibits(case)
        detail = {
            "node": case.node.removeprefix(task.name),
            "cause": case.cause if len(case.cause or "") > _LONGEST_CAUSE else None,
            **self._take(case),
            "takes": [{"cause": take.cause, **_present(self._take(take))} for take in case.takes],
            "reference": case.reference and self._audio(case.reference),
            "before": [self._turn(turn) for turn in case.baseline_turns],
            "log": case.log,
            "exhibits": exhibits,
            "values": {name: round(value, 4) for name, value in case.values.items()},
            "evidence": _clipped(_present(case.evidence)),
            "answer": _clipped(case.answer),
        }
        return {k: v for k, v in detail.items() if v or (k == "answer" and v is not None)}

    def _take(self, take: CaseRecord | TakeRecord) -> dict[str, Any]:
        return {
            "turns": [self._turn(turn) for turn in take.turns],
            "sides": [
                {**self._audio(s.audio), "role": s.role, "lane": s.channel} for s in take.sides
            ],
            "marks": [_present(vars(mark)) for mark in take.marks],
            "timeline": _clipped([_present(asdict(event)) for event in take.timeline]),
        }

    def _turn(self, turn: TurnRecord) -> int:
        if (number := self._turns.get(turn)) is None:
            audio = turn.audio and self._audio(turn.audio)
            known = {"role": turn.role, "text": turn.text, "start": turn.start, "end": turn.end}
            number = self._turns[turn] = self._share(_present({**known, "audio": audio}))
        return number

    def _audio(self, audio: AudioRecord) -> dict[str, Any]:
        before = len(self._sounds)
        number = self._sounds.number(audio)
        self._spent += (len(self._sounds) - before) * (len(audio.path or audio.kept or "") + 80)
        part = {"channel": audio.channel, "start": audio.start, "end": audio.end}
        return _present({"sound": number, **part})


def _worst_first(saved: SavedRun, tasks: list[Section]) -> list[tuple[int, int, CaseRecord]]:
    """What failing gates point to, then by outcome. Tasks take turns, as their badness differs."""
    leads = {lead.node for gate in saved.run.gates if gate.blocks for lead in gate.worst}
    failing = {gate.key for gate in saved.run.gates if gate.blocks}
    ranked = []
    for number, task in enumerate(tasks):
        for variant, cases in enumerate(task.cases):
            passing = task.variants[variant].key not in failing
            ordered = sorted(cases, key=lambda c: (_OUTCOMES.index(c.outcome), -c.badness))
            for rank, case in enumerate(ordered):
                order = case.node not in leads, case.outcome == "hit", passing, rank
                ranked.append((order, (number, variant, case)))
    return [entry for _, entry in sorted(ranked, key=lambda each: each[0])]


def _present(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value not in _EMPTY}


def _clipped(data: Any) -> Any:
    if isinstance(data, dict):
        return {name: _clipped(value) for name, value in data.items()}
    if isinstance(data, list):
        return [_clipped(each) for each in data]
    if isinstance(data, str) and len(data) > _LONGEST_TEXT:
        return f"{data[:_LONGEST_TEXT]} [cut; cases.jsonl has it all]"
    return float(f"{data:.6g}") if isinstance(data, float) and abs(data) < 1e5 else data
