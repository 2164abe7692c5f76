"""`python:module:function`: your own model or judge, as a plain or async function."""

import inspect
import os
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Self

from pydantic import ConfigDict

from voxcheck.backends.outputs import as_reply, as_speech, as_transcript
from voxcheck.backends.user_code import imported_code, reachable_code
from voxcheck.backends.user_modules import beside, can_import, import_from
from voxcheck.backends.weights import content_digest
from voxcheck.core.backend import Backend
from voxcheck.core.case import Case
from voxcheck.core.errors import Crash, Fatal, InputError, unknown
from voxcheck.core.requests import Assess, Reply, Respond, Speak, Transcribe
from voxcheck.core.threads import run_async

_NAMES_A_FILE = re.compile("checkpoint|ckpt|weight|model|adapter|config|path|dir|folder|file")
_BY_NAME = (inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY)


class Function(Backend):
    """Any setting that is not a back end's own is passed to the function by name."""

    model_config = ConfigDict(extra="allow")
    serves = (Speak, Respond, Transcribe, Assess)
    takes_case = True
    operational = Backend.operational | {"function"}

    function: Callable[..., Any] | None = None
    """Set when a Python suite gives the function itself rather than its name."""

    @property
    def label(self) -> str:
        return f"python:{self.name}"

    def check(self) -> None:
        if self.function is not None:
            return
        module, _, attribute = self.name.partition(":")
        if not all(part.isidentifier() for part in f"{module}.{attribute}".split(".")):
            raise InputError(f"{self.label!r} names no function. Write python:module:function")
        if module.endswith(".py") and not can_import(module, self.folder):
            raise InputError(f"leave out .py, as in python:{module[:-3]}:{attribute}")
        if not can_import(module, self.folder):
            nearby = [file.stem for file in self.folder.glob("*.py")]
            advice = unknown("module", module, nearby) if nearby else "put it beside the suite"
            raise InputError(f"{module}.py is not in {self.folder} or installed: {advice}")

    def identity(self) -> Any:
        return [
            self.name,
            self._place,
            self._settings,
            self.version,
            self.concurrency,
            self.timeout,
        ]

    def luggage(self) -> list[Path] | None:
        """Its module, the modules beside it, and the files that its settings name."""
        module, colon, _ = self.name.partition(":")
        if self.function is not None or not colon:
            return None  # it lives in this process
        package = self.folder / module.partition(".")[0]
        own = [*self.folder.glob("*.py"), package] if beside(module, self.folder) else []
        return [*own, *self._files.values()]

    def fingerprint(self) -> Any:
        """Nothing without a `version`. With one, a forgotten bump is caught where it can be."""
        if self.version is None:
            return None
        source = self._source()
        files = {name: content_digest(path) for name, path in self._files.items()}
        more = imported_code(source, self.folder) if source else []
        more += [content_digest(path) for path in self._other_files()]
        return [source and content_digest(source), files, *more]

    def without(self, settings: Collection[str]) -> Self:
        """A copy that does not pass these settings on."""
        made = self.model_copy()
        vars(made).pop("_settings", None)
        extra = {k: v for k, v in (self.model_extra or {}).items() if k not in settings}
        object.__setattr__(made, "__pydantic_extra__", extra)
        return made

    def code(self) -> str | None:
        """What a baseline knows a judge by, where it is a module's function beside the suite."""
        module, _, attribute = self.name.partition(":")
        file = beside(module, self.folder) if self.function is None and attribute else None
        return reachable_code(file, attribute.partition(".")[0], self.folder) if file else None

    def load(self) -> None:
        self._parameters  # noqa: B018

    def run(self, requests: Sequence[Speak | Respond | Transcribe | Assess]) -> list[Reply]:
        return [self._answer(request) for request in requests]

    def with_arguments(self, arguments: Any, case: Case) -> Any:
        """As a tool. It also gets the `case`, if it has a parameter of that name."""
        signature = inspect.signature(self._function)
        own = {"case": case} if "case" in signature.parameters else {}
        try:
            bound = signature.bind(**{**arguments, **self._settings, **own})
        except TypeError as error:  # the model's mistake, and not the function's
            return {"error": f"bad arguments: {error}"}
        result = self._function(*bound.args, **bound.kwargs)
        return run_async(result) if inspect.isawaitable(result) else result

    def _answer(self, request: Speak | Respond | Transcribe | Assess) -> Reply:
        case = request.case or Case("")
        if isinstance(request, Assess):
            return Reply(self._call(case, case))
        if isinstance(request, Respond):
            return as_reply(self._call(case, case))
        if isinstance(request, Transcribe):
            return as_transcript(self._call(request.clip, case, language=request.language))
        return as_speech(self._call(request.text, case, turn=request.turn))

    def _call(self, first: Any, case: Case, **more: Any) -> Any:
        result = self.invoke(first, case, **more)
        return run_async(result) if inspect.isawaitable(result) else result

    def invoke(self, first: Any, case: Case, **more: Any) -> Any:
        """Call it with what it asks for by name. What it returns is not awaited."""
        offered = {**case.tags, "case": case, "reference": case.reference, **more, **self._settings}
        arguments = dict(self._settings)
        for name, parameter in self._parameters.items():
            if name in offered:
                arguments[name] = offered[name]
            elif parameter.default is parameter.empty:
                raise Crash(f"it needs an argument: {unknown('name', name, offered)}")
        return self._function(first, **arguments)

    @cached_property
    def _function(self) -> Callable[..., Any]:
        if self.function is not None:
            return self.function
        module, _, attribute = self.name.partition(":")
        found: Any = import_from(module, self.folder)
        for part in attribute.split("."):
            if not hasattr(found, part):
                public = (name for name in dir(found) if not name.startswith("_"))
                raise Fatal(f"{self.label}: {unknown('function', part, public)}")
            found = getattr(found, part)
        if not callable(found):
            raise Fatal(f"{self.label} is a {type(found).__name__}. Name a function")
        function: Callable[..., Any] = found
        return function

    @cached_property
    def _parameters(self) -> dict[str, inspect.Parameter]:
        """Those after the first, which takes the text, the clip or the case."""
        declared = list(inspect.signature(self._function).parameters.values())
        if not declared:
            raise Fatal(f"{self.label} takes no argument. Give it one, for the text or the case")
        named = {each.name: each for each in declared[1:] if each.kind in _BY_NAME}
        strange = [name for name in self._settings if name not in named]
        if strange and not any(each.kind is each.VAR_KEYWORD for each in declared):
            known = [*named, *Backend.model_fields]
            raise Fatal(f"{self.label}: {unknown('setting', strange[0], known)}")
        return named

    @cached_property
    def _files(self) -> dict[str, Path]:
        """The settings that name a file or folder. A bare word is never taken for one."""
        return {
            name: self.folder / value
            for name, value in (self.model_extra or {}).items()
            if isinstance(value, os.PathLike)
            or (isinstance(value, str) and value.strip("./") and {".", "/"} & set(value))
            if os.path.exists(self.folder / value)  # noqa: PTH110  (Path raises on a long text)
        }

    def _other_files(self) -> Iterator[Path]:
        """Those that the function is given as they were typed, and may open all the same."""
        settings = [(k, v) for k, v in (self.model_extra or {}).items() if k not in self._files]
        for name, value in settings:
            if isinstance(value, Mapping):
                settings += [(f"{name}.{key}", each) for key, each in value.items()]
            elif isinstance(value, list | tuple):
                settings += [(name, each) for each in value]
            elif isinstance(value, str | os.PathLike) and (text := os.fspath(value)).strip("./~"):
                bare = not {".", "/"} & set(text)
                roots = [Path.cwd(), self.folder, *([] if bare else self.folder.parents[:-1])]
                paths = dict.fromkeys(root / os.path.expanduser(text) for root in roots)  # noqa: PTH111
                if not bare or _NAMES_A_FILE.search(name):
                    yield from filter(os.path.exists, paths)

    @cached_property
    def _settings(self) -> dict[str, Any]:
        given = self.model_extra or {}
        # Each path keeps the type that it was given as.
        return {**given, **{name: type(given[name])(path) for name, path in self._files.items()}}

    @property
    def _place(self) -> Any:
        """What tells this function from another of the same name, in every worker alike."""
        if self.function is None:
            return str(beside(self.name.partition(":")[0], self.folder))
        return _numbered(self.function)

    def _source(self) -> Path | None:
        if self.function is None and (file := beside(self.name.partition(":")[0], self.folder)):
            return file
        function = self._function
        while isinstance(function, partial):
            function = function.func
        name = getattr(inspect.getmodule(function), "__file__", None)
        return None if name is None else Path(name)

    def shaping_settings(self) -> dict[str, Any]:
        settings = super().shaping_settings()
        # Two lambdas share a name and a file, so a given function is told apart by its place.
        return settings if self.function is None else {**settings, "function": self._place}

    def model_post_init(self, context: Any, /) -> None:
        if self.function is not None:
            _numbered(self.function)


_GIVEN: dict[str, list[Callable[..., Any]]] = {}


def _numbered(function: Callable[..., Any]) -> str:
    """Closures, partials and instances share names, so they are numbered in collection order."""
    name = getattr(function, "__qualname__", type(function).__qualname__)
    namesakes = _GIVEN.setdefault(name, [])
    if function not in namesakes:
        namesakes.append(function)
    return f"{name}#{namesakes.index(function)}"
