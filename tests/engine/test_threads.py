import asyncio
import threading

import pytest

from voxcheck.core.threads import WorkerThread


@pytest.fixture
def after_quick_calls():
    worker = WorkerThread()

    async def run(call):
        assert [await worker.run(int) for _ in range(20)] == [0] * 20
        return await asyncio.wait_for(worker.run(call), 0.5)

    yield lambda call: asyncio.run(run(call))
    asyncio.run(worker.run(int))  # to close a busy worker would cut this process's exit short
    worker.close()


def test_a_call_that_hangs_can_still_be_timed_out(after_quick_calls):
    never = threading.Event()
    try:
        with pytest.raises(TimeoutError):
            after_quick_calls(never.wait)
    finally:
        never.set()


def test_an_error_still_reaches_the_caller(after_quick_calls):
    with pytest.raises(ZeroDivisionError):
        after_quick_calls(lambda: 1 / 0)
