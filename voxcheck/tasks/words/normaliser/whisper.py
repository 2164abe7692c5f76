"""Whisper's normaliser (Radford et al. 2022, appendix C), which most published error rates use."""

import warnings
from collections.abc import Callable
from functools import cache

from voxcheck.core.language import ENGLISH, language_code

_BY_CHARACTER = ("zh", "ja", "th", "lo", "my")


def normalise(text: str, language: str | None) -> str:
    """With no language, the text is taken for English."""
    return _normaliser(language_code(language or ENGLISH))(text)


@cache
def _normaliser(code: str) -> Callable[[str], str]:
    # One of its docstrings warns when it is compiled, which `-W error` makes a SyntaxError.
    warnings.filterwarnings("ignore", ".*invalid escape sequence", module=".*whisper_normalizer")
    from whisper_normalizer.basic import BasicTextNormalizer
    from whisper_normalizer.english import EnglishTextNormalizer

    made: Callable[[str], str] = (
        EnglishTextNormalizer()
        if code == ENGLISH
        else BasicTextNormalizer(split_letters=code in _BY_CHARACTER)
    )
    return made
