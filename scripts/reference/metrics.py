"""Every metric that a gate can name."""

from collections.abc import Iterable, Iterator

from scripts.reference.markdown import link, sentence, table
from scripts.reference.suite_keys import task_page
from voxcheck.cli import catalogue
from voxcheck.core.metric import Metric
from voxcheck.engine.gates.slices import COMMON_METRICS

_BETTER = {"higher": "Higher", "lower": "Lower", None: "Neither"}


def page() -> Iterator[str]:
    tasks = catalogue.tasks([])
    yield "# Metrics"
    yield (
        "A [gate](gates.md) sets a threshold on one of these. A metric of the **model** describes "
        "what you are testing. A metric of the **judge** describes the judge itself, usually by "
        "comparing its answers with labels, and is what a [qualification](judges.md) gates. "
        "Rates and shares are fractions, so 5% is `0.05`."
    )
    yield " · ".join(link(name) for name in ("Every task", *tasks))
    yield "## Every task"
    yield from _tables(COMMON_METRICS)
    for name, task in tasks.items():
        yield f"## {name}"
        yield f"See [the task's page]({task_page(name)})."
        yield from _tables(catalogue.metrics(task))


def _tables(metrics: Iterable[Metric]) -> Iterator[str]:
    for use in ("model", "judge"):
        rows = ([f"`{m.name}`", _BETTER[m.better], _about(m)] for m in metrics if m.use == use)
        yield table([f"Metric of the {use}", "Better", "Meaning"], rows)


def _about(metric: Metric) -> str:
    needs = f" Gate `{metric.gated_with}` with it." if metric.gated_with else ""
    return sentence(metric.about) + needs
