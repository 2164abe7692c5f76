"""The material that a judge was tried on, and whether other cases are like it."""

from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any

from voxcheck.audio.codec import AudioError
from voxcheck.audio.spectrum import bandwidth, mean_spectrum
from voxcheck.core.case import Case, as_text
from voxcheck.core.degrading import CHANNEL
from voxcheck.core.language import detect_languages, language_code
from voxcheck.core.run import CaseRecord
from voxcheck.core.text import counted
from voxcheck.engine.jobs import Job, Scope

Compute = Callable[..., Awaitable[Any]]
Materials = dict[str, dict[str, str]]
"""By id, each case's value on those facets for which it has one."""

LANGUAGE, BANDWIDTH, SPEECH, CATEGORY = FACETS = ("language", "bandwidth", "speech", "category")
NARROW, WIDE, ANY = "narrowband", "wideband", "any"
_MUFFLED = "muffled"
"""Narrowband in a wideband file. In a few cases that is the model's fault, and not its channel."""
_TELEPHONE_RATE, _NARROW_HZ, _TONE_HZ = 8000, 4300, 2000
_HEARD_SECONDS = 20
_FEWEST = 5
"""So many of a qualification's cases bring a value into its scope. A stray one does not."""


def material(job: Job, case: Case) -> dict[str, str]:
    """What is stated or can be measured of a finished case. Languages are detected later."""
    task = job.judging.task
    language = case.column(LANGUAGE) or getattr(task, LANGUAGE, None)
    kind = "calls" if case.call else "clips" if case.judged_clips() else None
    category = task.category and case.column(task.category)
    facets = {
        LANGUAGE: language and language_code(as_text(language)),
        # A sweep of channels is meant to take the judge where it was not tried.
        BANDWIDTH: job.judging.judge.listens and CHANNEL not in job.variant and _band(case),
        SPEECH: case.column(SPEECH) or kind,
        CATEGORY: category != "none" and category,
    }
    return {facet: as_text(value).strip().lower() for facet, value in facets.items() if value}


async def materials(records: Sequence[CaseRecord], compute: Compute, *, detect: bool) -> Materials:
    found = {record.id: dict(record.material) for record in records if not record.fault}
    texts = {r.id: text for r in records if LANGUAGE not in r.material and (text := _text(r))}
    if detect and texts:
        for id_, code in zip(
            texts, await compute(detect_languages, [*texts.values()]), strict=True
        ):
            found[id_] |= {LANGUAGE: code} if code else {}
    muffled = [each for each in found.values() if each.get(BANDWIDTH) == _MUFFLED]
    wide = sum(each.get(BANDWIDTH) == WIDE for each in found.values())
    for each in muffled:
        each[BANDWIDTH] = NARROW if 4 * len(muffled) > wide else WIDE
    return found


def scope_of(tried: Materials, declared: Scope, fewest: int = _FEWEST) -> Scope:
    """A facet that none of the cases has does not limit it."""
    scope = {}
    for facet in FACETS:
        counts = Counter(each[facet] for each in tried.values() if facet in each)
        least = min(fewest, max(counts.values(), default=0))
        if values := declared.get(facet) or sorted(v for v, n in counts.items() if n >= least):
            scope[facet] = tuple(values)
    return scope


def outside(scope: Scope, cases: Materials) -> str | None:
    """Which cases the scope does not cover, if there are any."""
    for facet, values in scope.items():
        strangers = {
            id_: each[facet]
            for id_, each in cases.items()
            if facet in each and each[facet] not in values and ANY not in values
        }
        if strangers:
            theirs = ", ".join(value for value, _ in Counter(strangers.values()).most_common(3))
            count, first = counted(len(strangers), "case"), next(iter(strangers))
            return (
                f"covers the {facet} {', '.join(values)}, but not {theirs}, "
                f"as in {count} such as {first!r}"
                + " (if that was detected wrongly, state the `language`)"
                * (facet == LANGUAGE)
            )
    return None


def describe(scope: Scope) -> str:
    named = (
        f"any {facet}" if ANY in values else "/".join(values) for facet, values in scope.items()
    )
    return ", ".join(named) or "not limited"


def _text(record: CaseRecord) -> str:
    """The script, or else what the judge heard."""
    if record.fault:
        return ""
    heard = record.evidence.get("transcript")
    own = [t.text for t in record.turns if t.text and record.role in (None, t.role)]
    return " ".join(own or (map(str, heard) if isinstance(heard, list) else ())).strip()


def _band(case: Case) -> str | None:
    clips = (turn.audio for turn in case.judged.values() if turn.audio)
    with suppress(AudioError, StopIteration):
        if (clip := next(clips)).rate <= _TELEPHONE_RATE:
            return NARROW
        power = mean_spectrum(clip.excerpt(0, _HEARD_SECONDS).samples, clip.rate)
        if (hertz := bandwidth(power)) > _TONE_HZ:
            return WIDE if hertz > _NARROW_HZ else _MUFFLED
    return None
