"""A language model behind an HTTP service: what its requests have in common."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import Field

from voxcheck.backends.chat.account import Account
from voxcheck.backends.chat.limits import ChatModel
from voxcheck.core.errors import Outage, Unscored
from voxcheck.core.requests import Reply, Request, Speak

_LONGEST_CAUSE = 500


class Service(Account, ChatModel, ABC):
    operational = Account.operational | ChatModel.operational | {"max_request_mb"}

    concurrency: int | None = Field(default=8, ge=1, le=1024)
    """The most requests in flight, over all workers."""
    timeout: float = Field(default=120, gt=0)
    """Seconds to wait for one reply."""
    max_request_mb: float = Field(default=20, gt=0)
    """The largest request that the service accepts. A larger one leaves its case unscored."""
    temperature: float | None = Field(default=None, ge=0)
    """The sampling temperature. Default: the service's."""
    seed: int | None = None
    """The sampling seed, if the service takes one."""
    max_tokens: int | None = Field(default=None, ge=1)
    """The longest reply in tokens, thinking included. Default: the service's."""
    voice: str | None = None
    """Who speaks. If unset, a case's `voice` column decides, and then the service's default."""
    style: str | None = None
    """How a synthesiser should speak, in plain words."""

    @abstractmethod
    def answer(self, request: Any) -> Reply:
        """Make one attempt at one request."""

    def shaping(self, request: Request) -> Any:
        if isinstance(request, Speak):
            # A service samples, so each turn is its own draw, even where the words are the same.
            return [request.text, self.voice_for(request), request.case.id, request.turn]
        return request

    def voice_for(self, request: Speak) -> str | None:
        voice = self.voice or request.case.column("voice")
        return None if voice is None else str(voice)

    def admit_size(self, megabytes: float) -> None:
        if megabytes > self.max_request_mb:
            raise Unscored(
                f"the request would take {megabytes:.3g} MB, and {self.label} takes "
                f"{self.max_request_mb:g} MB. Send less, or set max_request_mb if it takes more"
            )

    def load(self) -> None:
        # The HTTP client logs each address that it calls, and pytest copies logs into its reports.
        for logger in ("httpx", "httpx2", "openai._base_client"):
            logging.getLogger(logger).addFilter(self._scrub)

    def run(self, requests: Sequence[Any]) -> list[Reply]:
        return [self._scrubbed_answer(request) for request in requests]

    def _scrubbed_answer(self, request: Request) -> Reply:
        try:
            reply = self.answer(request)
        except Unscored as error:
            kind, cause, wait = type(error), str(error), getattr(error, "wait", None)
        except Exception as error:
            # Not a Crash: a fault in an SDK says nothing about the model behind it.
            kind, cause, wait = Unscored, f"{type(error).__name__}: {error}", None
        else:
            return replace(
                reply, value=self._scrub(reply.value), version=self._scrub(reply.version)
            )
        # Raised out here, so that the original and its request are not chained to it.
        cause = self._scrub(cause)
        cause = cause if len(cause) <= _LONGEST_CAUSE else f"{cause[:_LONGEST_CAUSE]}..."
        raise Outage(cause, wait) if kind is Outage else kind(cause)

    def unreachable(self, error: BaseException) -> Outage:
        if "Timeout" in type(error).__name__:
            return Outage(f"timed out after {self.timeout:g} s")
        return Outage(f"{self.fingerprint()} could not be reached: {error}")
