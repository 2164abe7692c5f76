"""An audit from start to end. It leaves the output folder's record of the last run alone."""

import shutil
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import suppress
from importlib.metadata import version
from itertools import chain

import pytest

from voxcheck.core.audit import Audit, FaultRecord
from voxcheck.core.errors import InputError, unknown
from voxcheck.core.files import AUDIT_FILE, AUDIT_PAGE, write_together
from voxcheck.engine.audit.auditor import AUDITED, Auditor
from voxcheck.plugin.audit_items import EVERY_FAULT, FaultItem
from voxcheck.plugin.controller import Controller
from voxcheck.plugin.exits import forbid_clean_exit
from voxcheck.plugin.flags import override_flags
from voxcheck.plugin.messages import ItemResult, merged_calls, read_summaries
from voxcheck.plugin.state import RunState
from voxcheck.plugin.unfinished import ignore_in_git
from voxcheck.plugin.worker import Worker
from voxcheck.readers.runs import read_run
from voxcheck.readers.text import shown
from voxcheck.reports.audit import audit_page, audit_summary
from voxcheck.reports.files import write_reports


def configure_audit(config: pytest.Config, state: RunState) -> None:
    for name in state.options.audit_require:
        if name not in (*AUDITED, EVERY_FAULT):
            problem = unknown("fault", name, [*AUDITED, EVERY_FAULT])
            raise pytest.UsageError(f"--vox-audit-require: {problem}")
    config.pluginmanager.register(_Selection(), "voxcheck-audit")
    if not state.is_worker:
        config.pluginmanager.register(_AuditController(config, state), "voxcheck-controller")


class _Selection:
    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(
        self, config: pytest.Config, items: list[pytest.Item]
    ) -> Generator[None]:
        yield
        config.hook.pytest_deselected(items=[i for i in items if not isinstance(i, FaultItem)])
        items[:] = [item for item in items if isinstance(item, FaultItem)]

    @pytest.hookimpl(trylast=True)
    def pytest_collection_finish(self, session: pytest.Session) -> None:
        """Say what services will be asked, before any is. With --collect-only, that is all."""
        faults: dict[Auditor, list[str]] = {}
        for item in (item for item in session.items if isinstance(item, FaultItem)):
            faults.setdefault(item.auditor, []).append(item.fault)
        requests = Counter[str]()
        for auditor, names in faults.items():
            for service, count in auditor.hosted_requests(names):
                requests[service] += count
        if getattr(session.config, "workerinput", {}).get("workerid", "gw0") == "gw0":
            for service, count in requests.items():
                Worker.of(session.config).progress(
                    f"the audit may make up to about {count:,} hosted calls to {service}. "
                    "--vox-audit-sample, -k and --vox-budget limit them"
                )


class _AuditController(Controller):
    _audit: Audit | None = None

    def pytest_sessionstart(self) -> None:
        """An earlier audit must not stand for one that crashes."""
        if not self._config.option.collectonly:
            forbid_clean_exit(self._config)
            for name in (AUDIT_FILE, AUDIT_PAGE):
                with suppress(OSError):
                    (self._state.options.out / name).unlink()

    def pytest_collection_finish(self) -> None:
        pass

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self._config.option.collectonly:
            return
        state, options = self._state, self._state.options
        self._audit = audit = self._record()
        try:
            ignore_in_git(options.out)
            page = audit_page(audit, state.scratch if options.audio else None)
            record = audit.model_dump_json(indent=2, exclude={"faults": {"__all__": {"example"}}})
            write_together(
                {options.out / AUDIT_PAGE: page, options.out / AUDIT_FILE: record.encode()}
            )
        except OSError as error:
            audit.problems.append(f"it cannot be saved in {shown(options.out)}: {error.strerror}")
        shutil.rmtree(state.folder, ignore_errors=True)
        self._add_to_report(audit)
        if audit.problems and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._audit is not None:
            terminalreporter.section("voxcheck audit")
            for text, colour in audit_summary(self._audit, self._state.options.out):
                terminalreporter.line(text, **({colour: True} if colour else {}))

    def _add_to_report(self, audit: Audit) -> None:
        """The last run's report, if there is one of these suites, links its gates to the audit."""
        options = self._state.options
        with suppress(InputError, OSError):
            saved = read_run(options.out)
            if {gate.suite for gate in saved.run.gates} & {each.suite for each in audit.faults}:
                size, audio = options.report_megabytes, options.audio
                write_reports(saved, [options.out], megabytes=size, audio=audio, audit=audit)

    def _record(self) -> Audit:
        gathered, options = self._gathered, self._state.options
        results = [ItemResult.model_validate_json(each) for each in gathered.results]
        faults = [each.fault for each in results if each.fault]
        faults.sort(key=lambda each: (each.suite, list(AUDITED).index(each.fault)))
        summaries = read_summaries(self._state.scratch)
        problems = [*gathered.problems, *_unmet(options.audit_require, faults)]
        failed = [node for node, how in gathered.uncollected.items() if how == "failed"]
        if lost := sorted([*gathered.broken, *failed]):
            problems.append(f"{lost[0]} could not be audited. See pytest's errors")
        elif not faults:
            problems.append("nothing was audited. Name a suite that tests a model or recordings")
        used = set[str]().union(*(summary.overrides for summary in summaries))
        unused = [flag for flag in override_flags(self._config) if faults and flag not in used]
        warnings = chain(*(each.warnings for each in results), *(s.warnings for s in summaries))
        return Audit(
            voxcheck=version("voxcheck"),
            seed=options.audit_seed,
            faults=faults,
            required=list(options.audit_require),
            problems=problems + [f"{flag} applies to no audited task" for flag in unused],
            warnings=list(dict.fromkeys(warnings)),
            calls=merged_calls(summaries),
        )


def _unmet(required: tuple[str, ...], faults: list[FaultRecord]) -> Iterator[str]:
    """A named fault must be caught somewhere and missed nowhere. Under `all` it may not apply."""
    everything = EVERY_FAULT in required
    for name in (name for name in AUDITED if everything or name in required):
        own = [record for record in faults if record.fault == name]
        if missed := [record.suite for record in own if record.outcome == "missed"]:
            yield f"{name} must be caught, and {', '.join(missed)} misses it"
        elif not own:
            yield from [f"{name} must be caught, and was not audited"] * bool(faults)
        elif name in required and not any(record.caught for record in own):
            yield f"{name} must be caught, and could not be planted: {own[0].note}"
    if everything and faults and all(record.caught is None for record in faults):
        yield f"no fault could be planted: {faults[0].note}"
