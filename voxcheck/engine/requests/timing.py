"""Calling a back end, with the clock as close to it as can be."""

import time
from collections.abc import Sequence
from dataclasses import replace

from voxcheck.core.backend import Backend
from voxcheck.core.errors import Crash
from voxcheck.core.requests import Reply, Request


def timed_run(backend: Backend, requests: Sequence[Request]) -> list[Reply]:
    started = time.perf_counter()
    replies = backend.run(requests)
    seconds = time.perf_counter() - started
    if len(replies) != len(requests):
        raise Crash(f"it gave {len(replies)} replies to {len(requests)} requests")
    # The requests of a batch share its cost, but each of them waits for all of it.
    at_the_end = [(seconds, 1.0)] * (len(requests) > 1)
    return [
        replace(
            reply,
            seconds=seconds / len(requests),
            arrivals=[(at - started, share) for at, share in reply.arrivals] or at_the_end,
        )
        for reply in replies
    ]
