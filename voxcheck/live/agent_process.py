"""An agent that we start. All of a run's workers share it, and the last to finish ends it."""

import fcntl
import re
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from voxcheck.core.threads import environment
from voxcheck.live import keeper
from voxcheck.live.keeper import ENDING_SECONDS, POLL_SECONDS, STARTED, STATUS, USERS

LOOPBACK = "127.0.0.1"
_LONGEST_LOG = 20_000
_COLOUR = re.compile(r"\x1b\[[\d;]*m")


class AgentProcess:
    """`folder` holds its locks and its log."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._log = folder, folder / "log"
        self.port = 0
        """A port that was free when it was started."""

    @contextmanager
    def running(self, command: Callable[[int], Sequence[str]], cwd: Path) -> Iterator[None]:
        """`command` takes the port, and is called only if no other worker has started the agent."""
        folder, started, process = self._folder, self._folder / STARTED, None
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / USERS).open("a") as users:
            fcntl.flock(users, fcntl.LOCK_SH)
            with (folder / "start.lock").open("a") as start:
                fcntl.flock(start, fcntl.LOCK_EX)
                if not started.exists():
                    process = self._start(command(port := free_port()), cwd)
                    started.write_text(str(port))
                self.port = int(started.read_text())
            try:
                yield
            finally:
                last = keeper.is_last(users)
                users.close()
                deadline = time.monotonic() + 2 * ENDING_SECONDS
                while last and started.exists() and time.monotonic() < deadline:
                    time.sleep(POLL_SECONDS / 5)
                if process:
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(float(last))
                    process.returncode = 0  # it may outlive us by design, which Popen would warn of

    @property
    def status(self) -> str | None:
        """Its exit status, if it has ended by itself."""
        return file.read_text() if (file := self._folder / STATUS).exists() else None

    @property
    def printed(self) -> int:
        return self._log.stat().st_size if self._log.exists() else 0

    def log(self, since: int = 0, most: int = _LONGEST_LOG) -> str:
        """The end of what it has printed since it had `printed` so much."""
        if not (size := self.printed):
            return ""
        with self._log.open("rb") as file:
            file.seek(max(since, size - most))
            if size - most > since:
                file.readline()  # part of a line could hold part of a secret
            return _COLOUR.sub("", file.read(most).decode(errors="replace"))

    def _start(self, command: Sequence[str], cwd: Path) -> "subprocess.Popen[bytes]":
        (self._folder / STATUS).unlink(missing_ok=True)
        self._log.unlink(missing_ok=True)
        with self._log.open("ab") as log:
            return subprocess.Popen(
                [sys.executable, "-I", "-S", keeper.__file__, self._folder.absolute(), *command],
                cwd=cwd,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                env=environment() | {"PYTHONUNBUFFERED": "1"},
            )


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as listener:
        return int(listener.getsockname()[1])


def is_listening(host: str, port: int) -> bool:
    try:
        socket.create_connection((host, port), timeout=1).close()
    except OSError:
        return False
    return True
