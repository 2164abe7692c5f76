"""An exception as one line for the person whose code raised it."""

import os
import sysconfig
import traceback
from pathlib import Path

import voxcheck
from voxcheck.audio.codec import AudioError
from voxcheck.backends.chat.secrets import SECRET_NAME
from voxcheck.core.backend import Backend
from voxcheck.core.errors import InputError, Unscored
from voxcheck.core.run import HIDDEN
from voxcheck.core.threads import Escaped, environment
from voxcheck.readers.text import shown

_LONGEST = 600
_SHORTEST_SECRET = 8
_NOT_THEIRS = (
    str(Path(voxcheck.__file__).parent) + os.sep,
    sysconfig.get_path("stdlib"),
    sysconfig.get_path("purelib"),
    "<",
)


def explain(error: BaseException, backend: Backend | None = None) -> str:
    """What was raised, and the last line of the user's own code that it passed through."""
    if isinstance(error, Escaped):
        error = error.original
    text = str(error)
    if not isinstance(error, Unscored | AudioError | InputError):
        text = f"{type(error).__name__}: {text}" if text else type(error).__name__
    text = _without_secrets(text, backend)
    if len(text) > _LONGEST:
        text = f"{text[:_LONGEST]}..."
    frames = traceback.extract_tb(error.__traceback__)
    if theirs := [frame for frame in frames if not frame.filename.startswith(_NOT_THEIRS)]:
        text += f" ({shown(Path(theirs[-1].filename))}:{theirs[-1].lineno})"
    return text


def _without_secrets(text: str, backend: Backend | None) -> str:
    for name, value in [*environment().items(), *(backend or ())]:
        secret = value.get_secret_value() if hasattr(value, "get_secret_value") else value
        if SECRET_NAME.search(name) and isinstance(secret, str) and len(secret) >= _SHORTEST_SECRET:
            text = text.replace(secret, HIDDEN)
    return text
