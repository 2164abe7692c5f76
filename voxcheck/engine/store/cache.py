"""What a run remembers: lasting answers in the store, and all else in a store of its own."""

from collections.abc import Callable
from pathlib import Path

from voxcheck.core.errors import Crash, Fatal, Unreadable, Unscored
from voxcheck.core.requests import Reply
from voxcheck.engine.store.disk import Entry, PrivateStore, Store

_ERRORS = {error.__name__: error for error in (Crash, Fatal, Unreadable, Unscored)}


class ReplyCache:
    """Errors are kept for the run too, so that a case and its gate see the same thing."""

    def __init__(
        self, store: Path, scratch: Path, run: str, warn: Callable[[str], None], *, shared: bool
    ) -> None:
        self.lasting = Store(store, warn)
        self.temporary = (Store if shared else PrivateStore)(scratch, warn)
        self._run = run
        self._warn = warn

    def recall(self, key: str, lasting: bool) -> Reply | Unscored | None:
        entry = self.temporary.get(key) or (self.lasting.get(key) if lasting else None)
        return None if entry is None else self._outcome(entry)

    def keep(self, key: str, reply: Reply, lasting: bool) -> Reply | Unscored:
        entry = {**vars(reply), "run": self._run}
        if lasting:
            try:
                return self._outcome(self.lasting.put(key, entry))
            except OSError as error:
                self._warn(
                    f"the store {self.lasting.folder} cannot be written ({error.strerror}), "
                    "so the next run will ask again"
                )
        return self._outcome(self.temporary.put(key, entry))

    def keep_error(self, key: str, error: Unscored) -> Reply | Unscored:
        kind = next(name for name, kind in _ERRORS.items() if isinstance(error, kind))
        return self._outcome(self.temporary.put(key, {"error": kind, "cause": str(error)}))

    def _outcome(self, entry: Entry) -> Reply | Unscored:
        if "error" in entry:
            return _ERRORS[entry["error"]](entry["cause"])
        # An earlier run's timing says nothing about this one.
        timing = (entry["seconds"], entry["arrivals"]) if entry["run"] == self._run else (None, ())
        return Reply(entry["value"], entry["version"], entry["usage"], *timing)
