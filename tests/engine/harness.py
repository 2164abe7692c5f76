"""A suite run in this process, without pytest's items: far quicker than a real run."""

import os
from dataclasses import dataclass

from voxcheck import Suite
from voxcheck.core.run import Run
from voxcheck.engine.config import RunConfig
from voxcheck.engine.plan.planner import plan_suite
from voxcheck.engine.run.runner import Runner
from voxcheck.readers.runs import SavedRun


@dataclass
class Measured:
    saved: SavedRun

    @property
    def gates(self):
        return self.saved.run.gates

    def gate(self, name=None, **values):
        """The one gate with this name whose variant and slice have these values."""
        (found,) = [
            gate
            for gate in self.gates
            if name in (None, gate.gate) and values.items() <= (gate.variant | gate.slice).items()
        ]
        return found

    def case(self, id_, task=None):
        (found,) = [c for c in self.saved.cases if c.id == id_ and task in (None, c.task)]
        return found


def plan(folder, **suite):
    return plan_suite(Suite(**suite), folder / "suite.vox.yaml", "suite.vox.yaml")


def measure(folder, *, baseline=None, release=False, accept=None, **suite):
    """Every case and gate of the suite with these keys. Its paths count from `folder`."""
    jobs, id_ = plan(folder, **suite).jobs, os.urandom(4).hex()
    config = RunConfig(
        run=id_,
        store=folder / "store",
        scratch=folder / id_,
        root=folder,
        audio_folder=folder / id_,
        release=release,
        accept_baseline=accept,
    )
    runner = Runner(config, baseline and baseline.saved, print)
    try:
        gates = [g for job in jobs for check in job.checks for g in runner.gate(job, check)[0]]
        cases = [record for job in jobs for record in runner.cases(job)]
    finally:
        runner.close(drain=True)
    tasks = [job.record for job in jobs]
    red = {gate.verdict for gate in gates if gate.blocks}
    run = Run.model_construct(
        id=id_,
        verdict=min(red, default="pass"),
        problems=[],
        warnings=runner.dispatcher.warnings,
        partial=False,
        gates=gates,
        tasks=tasks,
        calls=runner.dispatcher.counts,
    )
    return Measured(SavedRun(folder / id_, run, cases))
