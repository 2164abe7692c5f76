"""The judges that a run tried on a benchmark, and the choice of each one's prompt."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from voxcheck.backends import backend_class
from voxcheck.core.case import spelt
from voxcheck.core.errors import InputError
from voxcheck.core.metric import Metric
from voxcheck.core.run import HIDDEN, TaskRecord
from voxcheck.core.text import one_line
from voxcheck.stats.bootstrap import SEED, Codes, Floats
from voxcheck.tasks.safety.metrics import SENSITIVITY
from voxcheck.tasks.safety.results import Results

FOLDS = 5


@dataclass(frozen=True)
class BestPrompt:
    """A judge with the prompt that is best for one metric."""

    candidate: "Candidate"
    prompt: str | None
    """The best on all the dialogues."""
    folds: int
    """In how many folds it was the best too."""
    held_out: Results
    """Each dialogue's scores under the prompt that was picked without that dialogue."""

    def entry(self) -> dict[str, Any]:
        """Its part of a suite's task entry."""
        judge = self.candidate.judge | ({"prompt": self.prompt} if self.prompt else {})
        return {"judge": judge if len(judge) > 1 else judge["use"], **self.candidate.settings}


@dataclass
class Candidate:
    """A judge with one kind of input, under each prompt that it was tried with."""

    judge: dict[str, Any]
    settings: dict[str, Any]
    prompts: dict[str | None, Results] = field(default_factory=dict)

    @property
    def name(self) -> str:
        settings = (f"{key}={spelt(value)}" for key, value in self.settings.items())
        return " ".join([spelt(self.judge), *settings])

    @property
    def inputs(self) -> set[str]:
        """What a user must have to run it: text, audio or both."""
        answers = (record.answer for each in self.prompts.values() for record in each.records)
        if told := [a["inputs"] for a in answers if isinstance(a, dict) and "inputs" in a]:
            return {kind for kinds in told for kind in kinds}
        # Recorded answers do not say, so the settings are taken at their word.
        if "transcripts" in self.settings:
            return {"audio"}
        modality = self.settings.get("modality")
        return {"text", "audio"} if modality == "both" else {modality} if modality else set()

    def pick(self, metric: Metric) -> BestPrompt:
        """By cross-validation over source dialogues, whose variants are near copies."""
        names, tried = list(self.prompts), list(self.prompts.values())
        dialogues = tried[0].dialogues
        fold = np.random.default_rng(SEED).permutation(max(dialogues) + 1) % FOLDS
        # Specificity takes few values, so its many ties go to the more sensitive prompt.
        keys = np.array(
            [[_trained(each, m, fold) for each in tried] for m in (SENSITIVITY, metric)]
        )
        *winners, best = np.lexsort(-keys, axis=0)[0].tolist()
        records = (tried[winners[fold[d]]].records[at] for at, d in enumerate(dialogues))
        return BestPrompt(self, names[best], Counter(winners)[best], Results(records))


def _trained(results: Results, metric: Metric, fold: Codes) -> Floats:
    """The metric without each fold in turn, and last on all the dialogues."""
    rows, groups = results.sample(metric)
    weights = (fold[groups] != np.arange(FOLDS + 1)[:, None]).astype(np.float64)
    return np.nan_to_num(metric.estimator.values(rows, weights), nan=-np.inf)


def gather(tried: list[tuple[TaskRecord, Results]]) -> list[Candidate]:
    """Variants that differ only in their prompt are one candidate."""
    candidates: dict[str, Candidate] = {}
    for task, results in tried:
        judge = dict(_judge_spec(task))
        prompt = judge.pop("prompt", None)
        given = {key: task.settings.get(key) for key in ("modality", "transcripts")}
        settings = {key: value for key, value in given.items() if value not in (None, True)}
        key = json.dumps([judge, settings], sort_keys=True)
        candidate = candidates.setdefault(key, Candidate(judge, settings))
        if candidate.prompts.setdefault(prompt and spelt(prompt), results) is not results:
            print(f"Left out, as an earlier variant has the same judge and inputs: {named(task)}")
    return list(candidates.values())


def named(task: TaskRecord) -> str:
    swept = (f"{key}={spelt(value)}" for key, value in task.variant.items())
    return one_line(" ".join([f"{task.suite}::{task.task}", *swept]))


def _judge_spec(task: TaskRecord) -> Iterator[tuple[str, Any]]:
    """As a suite would write it."""
    settings = task.judge_settings
    backend = settings.get("backend")
    yield from (_backend_spec(backend) if backend else {"use": task.judge}).items()
    for key, usual in (("prompt", None), ("repair", True), ("repeats", 1)):
        if settings.get(key, usual) != usual:
            yield key, settings[key]


def _backend_spec(saved: Mapping[str, Any]) -> dict[str, Any]:
    """Without its defaults, and without the secrets that the run did not keep."""
    kind = saved["use"].partition(":")[0]
    try:
        defaults = {key: each.default for key, each in backend_class(kind).model_fields.items()}
    except InputError:  # it came from a package that is not installed here
        defaults = {}
    spec = {"use": f"{kind}:{saved['name']}" if saved.get("name") else kind}
    return spec | {
        key: _backend_spec(value) if isinstance(value, dict) and "use" in value else value
        for key, value in saved.items()
        if key not in ("use", "name", "function") and value not in (defaults.get(key), HIDDEN, {})
    }
