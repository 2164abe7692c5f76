"""Converting Whisper's weights, once, for CTranslate2."""

import hashlib
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from filelock import FileLock

from voxcheck.backends.weights import Weights
from voxcheck.core.errors import Fatal, missing_extra

# In a process of its own, so that torch and the full-size weights do not stay in memory.
_CONVERT = """
import sys
from ctranslate2.converters import TransformersConverter
from transformers import AutoTokenizer

source, revision, target = sys.argv[1:]
TransformersConverter(source, revision=revision or None).convert(target, quantization="int8")
AutoTokenizer.from_pretrained(source, revision=revision or None).save_pretrained(target)
"""


def converted(weights: Weights) -> Path:
    """A folder that CTranslate2 can load. One process converts, and any others wait."""
    if weights.commit is None and (Path(weights.source) / "model.bin").exists():
        return Path(weights.source)
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    name = hashlib.sha256(weights.fingerprint().encode()).hexdigest()[:24]
    target = cache / "voxcheck" / "whisper-int8" / name
    if target.exists():
        return target
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_suffix(".lock")):
            if not target.exists():
                _convert(weights, target)
    except OSError as error:
        raise Fatal(
            f"the converted model cannot be saved in {target.parent}: {error.strerror}. "
            "Set XDG_CACHE_HOME to a folder that can be written to"
        ) from None
    return target


def _convert(weights: Weights, target: Path) -> None:
    if not all(map(find_spec, ("torch", "transformers"))):
        raise missing_extra("local", "whisper:")
    # A conversion that is killed halfway must not be taken for a finished one.
    partial = target.with_suffix(f".{os.getpid()}.partial")
    arguments = [weights.source, weights.commit or "", str(partial)]
    command = [sys.executable, "-P", "-c", _CONVERT, *arguments]
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode:
            cause = (done.stderr.strip().splitlines() or [f"exit status {done.returncode}"])[-1]
            raise Fatal(
                f"{weights.source} could not be converted ({cause:.300}). "
                "Check the network, and that it is a Whisper model saved by transformers"
            )
        partial.rename(target)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
