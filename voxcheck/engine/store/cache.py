"""What a run remembers: lasting answers in the store, and all else in a store of its own."""

from collections.abc import Callable, Mapping
from pathlib import Path

from voxcheck.audio.clip import Clip
from voxcheck.audio.codec import AudioError
from voxcheck.core.errors import Crash, Fatal, Unreadable, Unscored
from voxcheck.core.requests import Reply, Request
from voxcheck.engine.store.disk import Entry, PrivateStore, Store
from voxcheck.engine.store.encoding import as_json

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

    def recall(
        self, key: str, lasting: bool, request: Request | None = None
    ) -> Reply | Unscored | None:
        entry = self.temporary.get(key)
        if entry is None and lasting:
            entry = self.lasting.get(key)
            if entry and request and not request.is_answered(entry["value"]):
                self.lasting.forget(key)  # an earlier release kept these
                return None
        return None if entry is None else self._outcome(entry)

    def keep(self, key: str, reply: Reply, lasting: bool) -> Reply | Unscored:
        """A reply that cannot be stored spoils its own request, and no other."""
        try:
            if strange := _not_data(reply.value):
                cause = f"it is a {strange}. Return text, numbers, lists or dicts"
                return self.keep_error(key, Unreadable(cause))
            return self._keep(key, {**vars(reply), "run": self._run}, lasting)
        except RecursionError:
            return self.keep_error(key, Unreadable("it refers to itself. Return plain data"))
        except AudioError as error:
            return self.keep_error(key, Crash(str(error)))

    def _keep(self, key: str, entry: Entry, lasting: bool) -> Reply | Unscored:
        if lasting:
            try:
                return self._outcome(self.lasting.put(key, entry))
            except OSError as error:
                self._warn(
                    f"the cache {self.lasting.folder} cannot be written ({error.strerror}), "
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


def _not_data(value: object) -> str | None:
    """The type of an answer, or of one in a list, that JSON cannot hold. A dict's extras may be."""
    strange: list[object] = []
    for each in value if isinstance(value, list | tuple) else [value]:
        if not isinstance(each, Mapping | str | float):
            as_json(each, strange.append)
    return next((type(each).__name__ for each in strange if not isinstance(each, Clip)), None)
