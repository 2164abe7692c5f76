"""What it takes to reach a hosted model: its address, its key and its prices."""

import hashlib
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar
from urllib.parse import urlsplit

from pydantic import SecretStr, field_validator

from voxcheck.backends.chat.failures import failure
from voxcheck.backends.chat.secrets import Scrubber, secrets_in, without_secrets
from voxcheck.core.backend import Backend
from voxcheck.core.errors import Fatal, InputError, Unscored, unknown

_BILLED = (
    "input_tokens",
    "audio_input_tokens",
    "output_tokens",
    "audio_output_tokens",
    "characters",
    "seconds",
)


class Account(Backend, ABC):
    """Only `load` and `run` need the key, so stored answers serve a run that has no secrets."""

    hosted = True
    operational = Backend.operational | {"api_key", "api_key_env", "base_url"}
    schemes: ClassVar[tuple[str, ...]] = ("http", "https")
    domain: ClassVar[str]
    """The vendor's own domain. Its usual key is sent nowhere else unless the user says so."""
    key_variables: ClassVar[tuple[str, ...]]

    base_url: SecretStr | None = None
    """Another server's address. It is sent no key unless `api_key_env` or `api_key` gives one."""
    api_key: SecretStr | None = None
    """The key itself. Prefer `api_key_env`, which keeps it out of your files."""
    api_key_env: str | None = None
    """The name of the environment variable that holds the key."""

    # These run first and quote no value: pydantic's own errors would show a misplaced key.
    @field_validator("base_url", "api_key", "api_key_env", mode="before")
    @classmethod
    def _is_text(cls, value: object) -> object:
        if not isinstance(value, str | SecretStr | None):
            raise ValueError("should be text. Put it in quotes")
        return value

    @field_validator("api_key_env")
    @classmethod
    def _names_a_variable(cls, name: str | None) -> str | None:
        if name is not None and not re.fullmatch(r"[A-Z_][A-Z0-9_]*", name):
            raise ValueError("should be a variable's name in capitals, such as JUDGE_KEY")
        return name

    def check(self) -> None:
        super().check()
        if self.api_key and self.api_key.get_secret_value().startswith("$"):
            raise InputError("api_key is taken as typed. Name a variable with api_key_env instead")
        if self.api_key and self.api_key_env:
            raise InputError("api_key and api_key_env are both set. Remove one")
        if self.url is not None and not is_address(self.url, self.schemes):
            raise InputError("base_url is not an address. Write it as http://HOST:PORT/PATH")
        if strange := [name for name in self.prices or {} if name not in _BILLED]:
            raise InputError(f"prices: {unknown('name', strange[0], _BILLED)}")

    @abstractmethod
    def url_variable(self) -> str:
        """The environment variable by which the vendor's SDK is pointed elsewhere."""

    @property
    def url(self) -> str | None:
        if self.base_url is not None:
            return self.base_url.get_secret_value().strip()
        return os.environ.get(self.url_variable(), "").strip() or None

    @property
    def at_vendor(self) -> bool:
        parts = urlsplit(self.url or f"https://{self.domain}")
        return parts.scheme in ("https", "wss") and f".{parts.hostname}".endswith(f".{self.domain}")

    def key(self) -> str:
        """The key to send, which for the user's own server may be a stand-in."""
        if found := self.given_key():
            if not (found.isascii() and found.isprintable()):
                raise Fatal(f"the key of {self.label} holds a stray character. Copy it again")
            return found
        if self.api_key_env or self.at_vendor:
            raise Fatal(
                f"{self.label} has no key. Set {self.api_key_env or self.key_variables[0]}, "
                "or use cached answers with --vox-offline"
            )
        return "none"

    def given_key(self) -> str:
        if self.api_key is not None:
            return self.api_key.get_secret_value().strip()
        return next(filter(None, (os.environ.get(v, "").strip() for v in self._variables)), "")

    @property
    def _variables(self) -> tuple[str, ...]:
        if self.api_key_env:
            return (self.api_key_env,)
        # A suite's address is not trusted with a key that the environment holds for the vendor.
        return self.key_variables if self.base_url is None or self.at_vendor else ()

    @cached_property
    def _scrub(self) -> Scrubber:
        usual = (os.environ.get(variable, "").strip() for variable in self.key_variables)
        return Scrubber([self.given_key(), *usual, *secrets_in(self.url or "")])

    def identity(self) -> Any:
        settings = {name: each for name, each in self if not isinstance(each, SecretStr)}
        secret = hashlib.sha256(f"{self.url} {self.given_key()}".encode()).hexdigest()
        return [type(self).__qualname__, settings, secret]

    def fingerprint(self) -> Any:
        return self._scrub(without_secrets(self.url)) if self.url else self.domain

    def cost(self, usage: Mapping[str, float]) -> float | None:
        """Audio tokens with no price of their own cost what text does. Nothing is taken as free."""
        given = self.prices or {}
        prices = {name: given.get(name, given.get(name.removeprefix("audio_"))) for name in usage}
        if not prices or None in prices.values():
            return None
        return sum(usage[name] * (price or 0) for name, price in prices.items()) / 1e6

    def failure(self, status: int, body: Any, headers: Mapping[str, str]) -> Unscored:
        if self.api_key is not None:
            advice = "Check api_key"
        elif self._variables:
            advice = f"Check {' or '.join(self._variables)}"
        else:
            advice = "A base_url gets no key unless you name its variable with api_key_env"
        return failure(status, body, headers, advice)


def is_address(url: str, schemes: tuple[str, ...]) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in schemes and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
