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


async def with_language(case: Case, job: Job, listener: object, dispatcher: Dispatcher) -> Case:
    """The case with its script's language, if a back end of `listener` would have to guess it."""
    stated = (case.column(_LANGUAGE), getattr(job.judging.task, _LANGUAGE, None))
    mode = job.model and job.model.mode
    # A reply in the wrong language is a fault, which a transcriber that was told would translate.
    unscripted = mode and mode.name not in ("speak", "transcribe")
    if any(stated) or getattr(mode, _LANGUAGE, None) or unscripted:
        return case
    if not any(backend.guesses_language for backend in backends_in([listener])):
        return case

    def found() -> str | None:
        with _DETECTING:
            return _detected(job, dispatcher).get(case.id)

    language = await asyncio.to_thread(found)
    return case.with_tags(language=language) if language else case


def foreign_languages(scripts: Sequence[str]) -> list[str | None]:
    """Each script's language, or None in an English suite. A short one takes that of them all."""

    def language(text: str, fewest: int) -> str | None:
        return written_language(text) if sum(map(str.isalpha, text)) >= fewest else None

    def own(script: str) -> str | None:
        if usual is None:
            return language(script, _FEWEST_OF_A_CASE)
        enough = sum(map(str.isalpha, script)) >= _FEWEST_OF_A_CASE
        return (enough and other_language(script, usual)) or usual

    step = 1 + sum(map(len, scripts)) // _SAMPLED_CHARACTERS
    usual = language(" ".join(scripts[::step]), _FEWEST_LETTERS)
    return list(map(own, scripts))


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
