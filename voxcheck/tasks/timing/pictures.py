"""The spread of the times that a median hides."""

from collections.abc import Iterator, Sequence

from voxcheck.core.pictures import Chart, Variants, cumulative
from voxcheck.core.run import CaseRecord
from voxcheck.tasks.timing.metrics import listed

_TITLES = {"response_latency": "Response latency", "time_to_yield": "Time to yield"}


def distributions(variants: Variants) -> Iterator[Chart]:
    for metric, title in _TITLES.items():
        series = [
            cumulative(name or title, times)
            for name, cases in variants.items()
            if (times := _times(metric, cases))
        ]
        if series:
            yield Chart(
                kind="plane",
                title=title,
                series=series,
                x_label="seconds",
                y_label="share that are as quick",
                y_range=(0, 1),
            )


def _times(metric: str, cases: Sequence[CaseRecord]) -> list[tuple[float, str]]:
    timed = [case for case in cases if f"{metric}.count" in case.values]
    return [(time, case.id) for case in timed for time in listed(metric, case.values)]
