"""Judging cases for a command, outside any test run."""

import asyncio
from collections.abc import AsyncGenerator
from pathlib import Path

from voxcheck.core.backend import Calls
from voxcheck.core.suite import Suite
from voxcheck.engine.plan.planner import plan_suite
from voxcheck.engine.requests.client import BackendClient
from voxcheck.engine.run.runner import Judged, Runner

_ORIGIN = "the command"
_AT_ONCE = 16


async def judge_each(suite: Suite, calls: Calls) -> AsyncGenerator[Judged, None]:
    """Case by case, and within a case task by task. Nothing is gated."""
    assert isinstance(calls, BackendClient)
    jobs = plan_suite(suite, Path.cwd() / _ORIGIN, _ORIGIN).jobs
    work = [(job, job.cases[at]) for at in range(len(jobs[0].cases)) for job in jobs]
    runner = Runner(calls.dispatcher.config, None, print)
    try:
        for start in range(0, len(work), _AT_ONCE):
            for future in [runner.judge(*each) for each in work[start : start + _AT_ONCE]]:
                yield await asyncio.wrap_future(future)
    finally:
        runner.close(drain=False)
        calls.dispatcher.warnings += runner.dispatcher.warnings
