"""Whisper's normaliser (Radford et al. 2022, appendix C), which most published error rates use."""

import re
from collections.abc import Callable
from functools import cache

_BY_CHARACTER = ("zh", "ja", "th", "lo", "my")


def normalise(text: str, language: str | None) -> str:
    """With no language, the text is taken for English."""
    return _normaliser(re.split("[-_]", (language or "en").strip().lower())[0])(text)


@cache
def _normaliser(code: str) -> Callable[[str], str]:
    from whisper_normalizer.basic import BasicTextNormalizer
    from whisper_normalizer.english import EnglishTextNormalizer

    english = code in ("en", "eng", "english")
    made: Callable[[str], str] = (
        EnglishTextNormalizer()
        if english
        else BasicTextNormalizer(split_letters=code in _BY_CHARACTER)
    )
    return made
