"""What a failed case or gate says: the reason, where to look, and how to run it again."""

from collections.abc import Callable
from pathlib import Path

from voxcheck.core.run import CaseRecord, GateRecord, Lead
from voxcheck.core.text import counted, interval, number, one_line, printable
from voxcheck.readers.text import shown
from voxcheck.reports.text import beside, bracketed, limits, measure, standing

Rerun = Callable[[str], str]
"""From a node to the command that runs it."""

_OTHER_SLICES, _TURNS, _NOTES = 4, 5, 6


def gate_failure(slices: list[GateRecord], rerun: Rerun) -> str:
    """The first slice that failed in full, and the others in a line each."""
    first, *others = sorted((g for g in slices if g.blocks), key=lambda g: g.verdict != "fail")
    figures = (
        f"{measure(first)} {number(first.value)}, 95% interval {interval(first.low, first.high)}, "
        f"limit {limits(first)}, {counted(first.n, 'case')}"
    )
    also = f". Nor do these pass:{''.join(bracketed(gate.slice) for gate in others)}" * bool(others)
    lines = [
        _headline(first) + one_line(also, 2000),
        "  " + one_line(", ".join(filter(None, [figures, standing(first)]))),
    ]
    lines += [f"  {printable(note)}" for note in beside(first)[:_NOTES]]
    if change := first.regression:
        lines.append(
            f"  {one_line(change.against)} had {number(change.baseline)}; worse by "
            f"{number(change.value)}, 95% interval {interval(change.low, change.high)}"
        )
    lines += [_headline(gate) for gate in others[:_OTHER_SLICES]]
    if len(others) > _OTHER_SLICES:
        lines.append(f"and {len(others) - _OTHER_SLICES} more slices")
    if first.worst and first.qualified is not False:
        lines.append(one_line(f"Worst cases{bracketed(first.slice)}:"))
        lines += [f"  {one_line(lead.id, 60)}: {one_line(lead.why)}" for lead in _distinct(first)]
        lines.append(f"Rerun one: {rerun(first.worst[0].node)}")
    return "\n".join(lines)


def case_failure(
    case: CaseRecord, must_pass: bool, rerun: Rerun, folders: tuple[Path, Path]
) -> str:
    """`folders` are what recordings' paths and kept audio's count from."""
    heading = "COULD NOT MEASURE" if case.outcome == "unscored" else "MISSED"
    lines = [f"{heading}: {one_line(case.cause, 700)}"]
    marked = {mark.turn for mark in case.marks}
    heard = [(n, turn) for n, turn in enumerate(case.turns, 1) if turn.audio and turn.audio.digest]
    for n, turn in ([each for each in heard if each[0] in marked] or heard)[:_TURNS]:
        assert turn.audio is not None
        path = turn.audio.file(*folders)
        words = f' "{one_line(turn.text, 60)}"' if turn.text else ""
        start, end = turn.audio.start, turn.audio.end
        span = "" if start is None or end is None else f" at {start:.1f} to {end:.1f} s"
        place = f": {one_line(shown(path))}{span}" if path else ""
        lines.append(f"  turn {n}{words}{place}")
    if case.timeline and not heard and (path := case.sides[0].audio.file(*folders)):
        lines.append(f"  the call so far: {one_line(shown(path))}")
    gate = f"gate on {case.counted_by}" if case.counted_by else "gate"
    why = "it has must_pass" if must_pass else f"no selected, blocking {gate} covers it"
    return "\n".join([*lines, f"It fails alone because {why}.", f"Rerun: {rerun(case.node)}"])


def _distinct(gate: GateRecord) -> list[Lead]:
    """When a judge is down, one case says as much as five."""
    same = gate.verdict == "inconclusive" and len({lead.why for lead in gate.worst}) == 1
    return gate.worst[:1] if same else gate.worst


def _headline(gate: GateRecord) -> str:
    return one_line(f"{gate.verdict.upper()}{bracketed(gate.slice)}: {gate.reason}", 700)
