"""What pytest does with cases and gates: their order, a shard's share, and their reports."""

import gc
from collections.abc import Generator

import pytest

from voxcheck.engine.run.shards import void_receipt
from voxcheck.plugin.items import CaseItem, GateItem, VoxItem
from voxcheck.plugin.state import RESULT, RUN, STATUS, LatePlugin
from voxcheck.plugin.worker import Worker

_OBJECTS_BETWEEN_SWEEPS = 20_000
_MANY_CASES = 1000


class ItemHooks(LatePlugin):
    def __init__(self, config: pytest.Config) -> None:
        super().__init__(config)
        self.worker = Worker.of(config)
        self._options = config.stash[RUN].options
        self._sharded: list[str] = []
        """The cases that the shards of this run share out."""
        # Cases and records live to the end, so sweeping them for cycles so often finds nothing.
        usual = gc.get_threshold()
        gc.set_threshold(usual[0] and max(usual[0], _OBJECTS_BETWEEN_SWEEPS))
        config.add_cleanup(lambda: gc.set_threshold(*usual))

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> Generator[None]:
        yield
        # Last, so that by then the cases have done the work, on every worker.
        items.sort(key=lambda item: isinstance(item, GateItem))
        if shard := self._options.shard:
            void_receipt(self._options.cache)
            self._sharded = [item.nodeid for item in items if isinstance(item, CaseItem)]
            others = [item for item in items if isinstance(item, VoxItem) and not item.is_in(shard)]
            self._config.hook.pytest_deselected(items=others)
            left_out = set(others)
            items[:] = [item for item in items if item not in left_out]

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_finish(self, session: pytest.Session) -> None:
        worker = self.worker
        worker.selected = {item.check for item in session.items if isinstance(item, GateItem)}
        for item in (item for item in session.items if isinstance(item, CaseItem)):
            item.position = len(worker.cases)
            worker.cases.append((item.job, item.case))
        if len(worker.cases) >= _MANY_CASES:
            gc.freeze()
            self._config.add_cleanup(gc.unfreeze)
        worker.announce(self._sharded, any(item.nodeid in worker.tests for item in session.items))

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if isinstance(item, VoxItem) and item.result is not None:
            setattr(report, RESULT, item.result.model_dump_json(exclude_defaults=True))
            setattr(report, STATUS, item.status)
            item.result = None
        return report
