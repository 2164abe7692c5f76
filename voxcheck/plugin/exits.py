"""Code that ends the process in the middle of a run must not end it with status 0."""

import ctypes
import os
import platform
from contextlib import ExitStack
from typing import NoReturn

import pytest

_MESSAGE = b"\nvoxcheck: INCONCLUSIVE: a model or a library ended the process during the run\n"


def forbid_clean_exit(config: pytest.Config) -> None:
    """Covers `os._exit(0)`, and with glibc a native library's `exit(0)`. A fork is left alone."""
    real, owner = os._exit, [os.getpid()]

    def leave(status: int) -> NoReturn:
        if os.getpid() in owner and status % 256 == 0:
            os.write(errors, _MESSAGE)
            status = pytest.ExitCode.INTERNAL_ERROR
        real(status)

    @ctypes.CFUNCTYPE(None, ctypes.c_void_p)  # type: ignore[untyped-decorator]
    def at_native_exit(_: object) -> None:
        if os.getpid() in owner:
            leave(0)

    config.add_cleanup((undo := ExitStack()).close)
    errors = os.dup(2)  # as it is while pytest does not capture it
    undo.callback(os.close, errors)
    undo.enter_context(pytest.MonkeyPatch.context()).setattr(os, "_exit", leave)
    # Only glibc is known to forget a handler, which must not outlive the interpreter.
    if platform.libc_ver()[0] == "glibc":
        libc, handle = ctypes.CDLL(None), ctypes.cast(at_native_exit, ctypes.c_void_p)
        libc["__cxa_atexit"](at_native_exit, None, handle)
        undo.callback(libc["__cxa_finalize"], handle)
    undo.callback(owner.clear)
