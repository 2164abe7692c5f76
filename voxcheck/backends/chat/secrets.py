"""Keeping keys out of everything that is stored, logged or shown."""

import base64
import logging
import re
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlsplit, urlunsplit

from voxcheck.core.threads import environment

_SHORTEST = 6
"""Anything shorter is a stand-in such as `EMPTY`, and removing it would garble replies."""
_CREDENTIAL = re.compile(r"key|token|secret|sig|auth|code|pass", re.I)
SECRET_NAME = re.compile(r"(^|_|api)(key|token|secret|password|authorization)$", re.IGNORECASE)
_SOCKET = re.compile(r"(wss?://)(?:\S*@)?([^\s/?#]*)([^\s?#]*)\S*", re.I)
_TOKEN = re.compile(r"(?=[^/]*[\dA-Z])[^/]{16,}|(?<=/key/)[^/]+|(?<=/token/)[^/]+")
"""A part of a path that may be a credential, as it is where a client can send no query."""


class Scrubber(logging.Filter):
    """Replaces secrets, as typed or as a URL would carry them. Also works as a log filter."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__()
        forms = {
            form
            for secret in secrets
            if len(secret) >= _SHORTEST
            for form in (secret, quote(secret, safe=""), unquote(secret))
        }
        self._secrets = sorted(forms, key=len, reverse=True)

    def __call__(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self(each) for key, each in value.items()}
        if isinstance(value, str):
            for secret in self._secrets:
                value = value.replace(secret, "[key]")
        return value

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = self(record.getMessage()), ()
        return True


def secrets_in(url: str) -> Iterator[str]:
    """The credentials that an address holds."""
    parts = urlsplit(url)
    if parts.username or parts.password:
        yield parts.password or parts.username or ""
        basic = f"{unquote(parts.username or '')}:{unquote(parts.password or '')}"
        yield base64.b64encode(basic.encode()).decode()
    yield from (value for name, value in parse_qsl(parts.query) if _CREDENTIAL.search(name))


def without_secrets(url: str) -> str:
    parts = urlsplit(url)
    query = "&".join(f"{k}={v}" for k, v in parse_qsl(parts.query) if not _CREDENTIAL.search(k))
    host = parts.netloc.rpartition("@")[2]
    return urlunsplit((parts.scheme, host, parts.path.rstrip("/"), query, ""))


def public_sockets(text: str) -> str:
    """Any WebSocket address in it keeps only its host, and the plain words of its path."""
    return _SOCKET.sub(lambda url: url[1] + url[2] + _TOKEN.sub("[key]", url[3]), text)


def socket_secrets(url: str) -> Iterator[str]:
    """All that `public_sockets` hides. An agent's own parameters can have any name."""
    parts = urlsplit(url)
    yield from (*secrets_in(url), parts.query, *_TOKEN.findall(parts.path))
    yield from (value for _, value in parse_qsl(parts.query))


def environment_secrets() -> Iterator[str]:
    return (value for name, value in environment().items() if SECRET_NAME.search(name))
