"""A gate that holds at one channel condition, and its metric's curve over the others."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from voxcheck.core.case import spelt
from voxcheck.core.degrading import CHANNEL, channel_label, read_channel
from voxcheck.core.gate import Gate
from voxcheck.engine.gates.slices import make_checks
from voxcheck.engine.jobs import GateCheck, Job
from voxcheck.readers.yaml_file import parse_yaml

_NO_LIMIT: dict[str, Any] = {
    **dict.fromkeys(["min", "max", "max_regression"]),
    **dict.fromkeys(["confident", "beat_naive"], False),
    "against": {},
    "advisory": True,
}


def with_channels_spelt(gate: Gate, variant: Mapping[str, Any]) -> Gate:
    """However a gate states a swept channel, it must match the variant that has it."""

    def respelt(text: str) -> str:
        stated = parse_yaml(text, CHANNEL) if text.startswith("{") else text
        return spelt(channel_label(read_channel(stated, CHANNEL)))

    changes = {
        key: {**asked, CHANNEL: tuple(map(respelt, asked[CHANNEL]))}
        for key in ("where", "by", "against")
        if CHANNEL in variant and CHANNEL in (asked := getattr(gate, key))
    }
    return gate.model_copy(update=changes)


def add_curves(variants: Sequence[Job]) -> None:
    """Report each gated metric at the conditions where no gate holds it.

    A model is expected to miss there, so those misses fail nothing.
    """
    if CHANNEL not in variants[0].variant:
        return
    held = {check.name: check for job in variants for check in job.checks}
    for name, check in held.items():
        if check.gate.advisory:
            continue
        for job, point in _points(name, check.gate, variants).items():
            same = (each for each in job.checks if each.on_curve or not each.gate.advisory)
            if all(each.name != name for each in job.checks) and not any(
                _measure(each) == _measure(point) for each in same
            ):
                job.checks.append(replace(point, on_curve=True))


def _points(name: str, gate: Gate, variants: Sequence[Job]) -> dict[Job, GateCheck]:
    where = {column: values for column, values in gate.where.items() if column != CHANNEL}
    return make_checks(name, gate.model_copy(update={**_NO_LIMIT, "where": where}), variants)


def _measure(check: GateCheck) -> object:
    gate = check.gate
    cases = [(dict(part.values), [case.id for case in part.cases]) for part in check.slices]
    return check.metric.name, gate.percentile, gate.share_above, gate.share_below, cases
