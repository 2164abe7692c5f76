"""The end of a run: its record, and the guard against a green exit that measured too little."""

import os
import shutil
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from time import time

import pytest

from voxcheck.core.errors import InputError
from voxcheck.core.files import CASES_FILE, RUN_FILE, SUMMARY_FILE
from voxcheck.core.run import CallCounts, CaseRecord, GateRecord, OfTask, Run, TaskRecord, Verdict
from voxcheck.core.text import counted
from voxcheck.engine.run.output import prune_runs, publish_run, save_run
from voxcheck.engine.run.shards import write_receipt
from voxcheck.plugin.flags import override_flags, repeated_flags
from voxcheck.plugin.messages import (
    CallSummary,
    Collected,
    ItemResult,
    merged_calls,
    read_summaries,
)
from voxcheck.plugin.release import not_a_suite, release_problems
from voxcheck.plugin.state import SUFFIXES, Gathered, RunState
from voxcheck.plugin.uncollected import has_suite_file
from voxcheck.readers.runs import read_audit, read_record, read_run
from voxcheck.readers.text import shown
from voxcheck.reports.files import render_reports
from voxcheck.reports.flips import flips

_NOTHING = Collected(files=[], tasks=[], gates=[], cases=[], problems=[], warnings=[])


def close_run(config: pytest.Config, state: RunState, gathered: Gathered) -> Run:
    options, file = state.options, state.scratch / "collected.json"
    collected = Collected.model_validate_json(file.read_bytes()) if file.exists() else _NOTHING
    run, lines = _record(config, state, gathered, collected)
    try:
        state.unfinished.mark()
        save_run(options.out, run, lines)
        lines.clear()  # the report needs their memory
        shutil.rmtree(state.scratch, ignore_errors=True)
        saved, audit = read_run(state.folder), read_audit(options.out)
        reports = render_reports(saved, megabytes=options.report_megabytes, audit=audit)
        if options.shard and not run.problems:
            write_receipt(options.cache, options.shard, collected.work)
        publish_run(options.out, run, reports)
    except OSError as error:
        run.problems.append(f"the run cannot be saved in {shown(options.out)}: {error.strerror}")
        run.verdict = "fail" if run.verdict == "fail" else "inconclusive"
        with suppress(OSError):
            (state.folder / RUN_FILE).unlink(missing_ok=True)
            if (state.folder / CASES_FILE).exists():
                save_run(options.out, run)
        return run
    _add_step_summary(run, reports[SUMMARY_FILE])
    state.unfinished.forget()
    prune_runs(state.folder.parent, options.keep_runs, {run.id, run.baseline or ""})
    return run


def _record(
    config: pytest.Config, state: RunState, gathered: Gathered, collected: Collected
) -> tuple[Run, list[str]]:
    """The run, and the lines of its `cases.jsonl`."""
    options = state.options
    summaries = read_summaries(state.scratch)
    results = [
        ItemResult.model_validate_json(gathered.results.popleft())
        for _ in range(len(gathered.results))
    ]
    cases = {node: line for each in results for node, line in each.cases.items()}
    decided = {each.gates[0].node: each.gates for each in results if each.gates}
    gates = [gate for node in collected.gates for gate in decided.get(node, [])]
    not_run = [node for node in collected.gates if node not in decided]
    lines = [cases[node] for node in collected.cases if node in cases]
    measured = ItemResult()
    for each in results:
        measured.add_measured(each)
    asserted = [line for _, line in sorted(measured.assertions.items())]
    tasks = collected.tasks + _asserted_tasks(measured, asserted)
    refused = collected.problems or _unused_overrides(config, collected, summaries, tasks)
    untested = set(collected.tests) - {each.test for each in results}
    problems = [*refused, *gathered.problems, *_case_problems(results, decided)]
    problems += _without_verdict(gathered.broken, collected, results)
    calls = merged_calls(summaries)
    if options.shard:
        problems += _shard_problems(calls, lines)
    if options.release:
        problems += release_problems(config, gathered, collected, results)
    failed = [node for node, how in gathered.uncollected.items() if how == "failed"]
    if not collected.problems:
        problems += [f"{n or '.'} could not be collected. See pytest's errors" for n in failed]
    warnings = chain(collected.warnings, *(each.warnings for each in summaries))
    left_out = not_run or refused or untested or failed or len(lines) < len(collected.cases)
    run = Run(
        id=state.id,
        voxcheck=version("voxcheck"),
        started=datetime.fromtimestamp(gathered.started, UTC).isoformat(timespec="seconds"),
        seconds=round(time() - gathered.started, 2),
        verdict=_verdict(gates, results, problems, whole=not options.shard),
        shard=options.shard and str(options.shard),
        release=options.release,
        partial=bool(left_out) or _leaves_suites_out(config, state, collected),
        folder=state.folder.relative_to(options.out).as_posix(),
        root=Path(os.path.relpath(config.rootpath, state.folder)).as_posix(),
        audio=options.audio,
        rerun_flags=repeated_flags(config),
        baseline=collected.baseline,
        problems=list(dict.fromkeys(problems)),
        failed_cases=sorted(str(r.failed_case or r.test) for r in results if r.failed_as),
        warnings=list(dict.fromkeys([*warnings, *map(not_a_suite, collected.misnamed)])),
        flips=list(flips(gates, collected.tasks)),
        gates=gates,
        qualifications=[
            measured.qualifications[t.key] for t in tasks if t.key in measured.qualifications
        ],
        tasks=tasks,
        cases=len(lines) + len(asserted),
        calls=calls,
    )
    if run.baseline and options.baseline:
        _name_baseline(run, options.baseline)
    return run, lines + asserted


def _name_baseline(run: Run, path: Path) -> None:
    """Reports name its models, and it may be gone by the time that they are made again."""
    with suppress(InputError):
        if (earlier := read_record(path)).id == run.baseline:
            names = {task.task for task in run.tasks}
            models = (task.model_name for task in earlier.tasks if task.task in names)
            run.baseline_models = list(dict.fromkeys(filter(None, models)))
            run.baseline_started = earlier.started


def _add_step_summary(run: Run, summary: bytes) -> None:
    if step_summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        try:
            with Path(step_summary).open("ab") as file:
                file.write(b"\n" + summary)
        except OSError as error:
            run.warnings.append(f"GitHub's step summary cannot be written: {error.strerror}")


def _leaves_suites_out(config: pytest.Config, state: RunState, collected: Collected) -> bool:
    """Plain tests alone, in a project whose gates are elsewhere."""
    if any(file.endswith(SUFFIXES) for file in collected.files):
        return False
    return not collected.tasks or (not state.options.release and has_suite_file(config.rootpath))


def _verdict(
    gates: list[GateRecord], results: list[ItemResult], problems: list[str], *, whole: bool
) -> Verdict:
    blocking = {gate.verdict for gate in gates if gate.blocks}
    if "fail" in blocking or any(each.failed_as == "miss" for each in results):
        return "fail"
    return "inconclusive" if blocking or problems or not whole else "pass"


def _asserted_tasks(measured: ItemResult, lines: list[str]) -> list[TaskRecord]:
    counts = Counter(OfTask.model_validate_json(line).key for line in lines)
    return [measured.tasks[key].model_copy(update={"cases": n}) for key, n in counts.items()]


def _unused_overrides(
    config: pytest.Config,
    collected: Collected,
    summaries: list[CallSummary],
    tasks: list[TaskRecord],
) -> list[str]:
    """An override that applied to nothing would let the old model or judge pass for the new one."""
    used = collected.overrides.union(*(summary.overrides for summary in summaries))
    names = ", ".join(sorted({task.task for task in tasks}))
    return [
        f"{flag} applies to none of the collected tasks ({names}), so it was not tested"
        for flag in override_flags(config)
        if flag not in used
    ]


def _without_verdict(
    broken: set[str], collected: Collected, results: list[ItemResult]
) -> list[str]:
    """Our own items that failed through a fixture, a fault of ours or the loss of a worker."""
    explained = {each.test for each in results if each.failed_as}
    ours = (*collected.cases, *collected.gates, *collected.tests)
    nodes = [node for node in dict.fromkeys(ours) if node in broken and node not in explained]
    more = f" and {len(nodes) - 1} more" if len(nodes) > 1 else ""
    return [f"{node}{more} broke without a verdict. See pytest's errors" for node in nodes[:1]]


def _case_problems(results: list[ItemResult], decided: dict[str, list[GateRecord]]) -> list[str]:
    failed = Counter((bool(each.test), each.failed_as) for each in results if each.failed_as)
    words = {"miss": "missed", "unscored": "could not be measured"}
    problems = [
        f"{counted(count, 'test' if plain else 'case')} {words[outcome]}"
        + " that must pass, or that no selected gate covers" * (not plain)
        for (plain, outcome), count in failed.items()
    ]
    waiting = (each.left_to for each in results if each.left_to)
    lost = {gates[0] for gates in waiting if not any(gate in decided for gate in gates)}
    return problems + [
        f"{gate} did not run, but cases that missed rely on it" for gate in sorted(lost)
    ]


def _shard_problems(calls: dict[str, CallCounts], lines: list[str]) -> list[str]:
    """No gate runs in a shard, so nothing else would notice that it has stored nothing."""
    problems = [
        f"{label} has no `version`, so its answers would be lost. Give it one"
        for label, counts in calls.items()
        if not counts.lasting
    ]
    if mute := [label for label, counts in calls.items() if not (counts.made or counts.stored)]:
        causes = (case.cause for case in map(CaseRecord.model_validate_json, lines) if case.fault)
        problems.append(f"{', '.join(mute)} gave no answer. The first cause: {next(causes, '')}")
    return [f"--vox-shard: {problem}" for problem in problems]
