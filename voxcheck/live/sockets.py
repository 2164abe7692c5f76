"""What the transports that use a WebSocket share."""

import base64
import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from voxcheck.core.errors import Crash, Fatal, Unscored
from voxcheck.live.line import LARGEST_MESSAGE, malformed

OPTIONS: dict[str, Any] = {"max_size": LARGEST_MESSAGE, "compression": None, "close_timeout": 0.5}
NORMAL_CLOSURES = (1000, 1001, 1005)
_TOO_BIG = 1009


@contextmanager
def connecting() -> Iterator[None]:
    from websockets.exceptions import InvalidHandshake, InvalidStatus

    try:
        yield
    except InvalidStatus as error:
        status = error.response.status_code
        if status in (401, 403):
            raise Fatal(f"the call was refused (HTTP {status}). Check its path and key") from None
        raise Unscored(f"the line is dead: HTTP {status}. Check the address") from None
    except (OSError, EOFError, InvalidHandshake) as error:
        cause = "no answer in time" if isinstance(error, TimeoutError) else error
        raise Unscored(f"the line is dead: {cause}. Check that the agent is running") from None


def closing_code(closed: Any) -> tuple[int, str]:
    """Why the other end closed a socket. Raises if it did not, and the connection just ended."""
    if closed.sent and closed.sent.code == _TOO_BIG and not closed.rcvd_then_sent:
        raise Crash(f"it flooded the line with a message of over {LARGEST_MESSAGE >> 20} MB")
    if closed.rcvd is None:
        raise Unscored("the connection was dropped")
    return int(closed.rcvd.code), closed.rcvd.reason


def read_json(message: str | bytes) -> dict[str, Any]:
    try:
        data = json.loads(message)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise malformed(f"{message[:60]!r} is not a JSON object")
    return data


def read_base64(text: Any) -> bytes:
    try:
        return base64.b64decode(text, validate=True)
    except (TypeError, ValueError):
        raise malformed(f"its audio {text!r:.40} is not base64") from None


def as_base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
