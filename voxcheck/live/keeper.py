"""Runs an agent's command for as long as anybody holds a lock, and then ends it.

The system releases the lock of a process that is killed, so no agent outlives its run. This file
is run as a script, and imports only the standard library: `keeper.py FOLDER COMMAND...`.
"""

import fcntl
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

USERS, STARTED, STATUS = "users.lock", "started", "status"
ENDING_SECONDS = 3.0
POLL_SECONDS = 0.05


def keep(folder: Path, command: list[str]) -> None:
    with (folder / USERS).open("a") as users:
        agent = None
        try:
            # Some agents signal their whole process group when they are ended.
            agent = subprocess.Popen(command, start_new_session=True)
        except OSError as error:
            print(error, flush=True)
        while agent and agent.poll() is None and not is_last(users):
            time.sleep(POLL_SECONDS)
        with suppress(OSError):
            if not agent or agent.returncode is not None:
                (folder / STATUS).write_text(str(agent.returncode if agent else 127))
        if agent:
            _end(agent)
        fcntl.flock(users, fcntl.LOCK_EX)
        (folder / STARTED).unlink(missing_ok=True)


def is_last(lock: IO[str]) -> bool:
    """Whether nobody else holds it. If so, it is now held alone."""
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _end(agent: "subprocess.Popen[bytes]") -> None:
    deadline = time.monotonic() + ENDING_SECONDS
    with suppress(ProcessLookupError, PermissionError):  # which means that they have all gone
        os.killpg(agent.pid, signal.SIGTERM)
        while time.monotonic() < deadline:
            agent.poll()
            os.killpg(agent.pid, 0)
            time.sleep(POLL_SECONDS / 5)
        os.killpg(agent.pid, signal.SIGKILL)
    agent.wait()


if __name__ == "__main__":
    keep(Path(sys.argv[1]), sys.argv[2:])
