"""Telling a transcriber the language of a suite that states none."""

import asyncio
import threading
from collections.abc import Sequence
from functools import lru_cache

from voxcheck.core.backend import backends_in
from voxcheck.core.case import Case, as_text
from voxcheck.core.language import other_language, written_language
from voxcheck.engine.jobs import Job
from voxcheck.engine.requests.client import Dispatcher
from voxcheck.engine.store.computed import computed

_LANGUAGE = "language"
_FEWEST_LETTERS, _FEWEST_OF_A_CASE = 20, 40
"""Less text is too easily a foreign name in English. A case has the whole suite to outweigh."""
_SAMPLED_CHARACTERS = 4000
_DETECTING = threading.Lock()


async def with_language(case: Case, job: Job, dispatcher: Dispatcher, *, of_model: bool) -> Case:
    """The case with its script's language, if the model, or else the judge, would have to guess."""
    if case.column(_LANGUAGE) or not _would_guess(job, of_model):
        return case

    def found() -> str | None:
        with _DETECTING:
            return _detected(job, dispatcher).get(case.id)

    language = await asyncio.to_thread(found)
    return case.with_tags(language=language) if language else case


def foreign_languages(scripts: Sequence[str]) -> list[str | None]:
    """Each script's language, or None in an English suite. A short one takes that of them all."""

    def own(script: str) -> str | None:
        if _letters(script) < _FEWEST_OF_A_CASE:
            return usual
        return (other_language(script, usual) or usual) if usual else written_language(script)

    pooled = " ".join(scripts[:: 1 + sum(map(len, scripts)) // _SAMPLED_CHARACTERS])
    # One short line may be a foreign name, so it needs more of a sign than several do.
    detect = other_language if len(scripts) > 2 else written_language
    usual = detect(pooled) if _letters(pooled) >= _FEWEST_LETTERS else None
    return list(map(own, scripts))


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))


@lru_cache(maxsize=64)
def _would_guess(job: Job, of_model: bool) -> bool:
    mode = job.model and job.model.mode
    if getattr(job.judging.task, _LANGUAGE, None) or getattr(mode, _LANGUAGE, None):
        return False
    # A reply in the wrong language is a fault, which a transcriber that was told would translate.
    if mode and mode.name not in ("speak", "transcribe"):
        return False
    listener = job.model.backend if job.model and of_model else job.judging.judge
    return any(backend.guesses_language for backend in backends_in([listener]))


@lru_cache(maxsize=64)
def _detected(job: Job, dispatcher: Dispatcher) -> dict[str, str]:
    scripts = [" ".join(as_text(t.text or "") for t in case.judged.values()) for case in job.cases]
    languages = computed(dispatcher.cache, foreign_languages, scripts) if any(scripts) else []
    found = {case.id: each for case, each in zip(job.cases, languages, strict=False) if each}
    if found:
        dispatcher.warnings.append(
            f"{job.suite} states no language, so it was detected from the scripts: "
            f"{', '.join(sorted(set(found.values())))}. State it under the task's `language`, "
            "or in a column of that name"
        )
    return found
