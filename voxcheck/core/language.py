"""The language that a user names, or that a text is in."""

import re
import threading
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

ENGLISH = "en"

_RULED_OUT, _UNLIKELY, _SURE = 0.0005, 0.01, 0.8
"""Chances. No English telephone prompt of 569, however short, was given less than 0.001."""
_LIKELY = 0.05
"""A text that tells nothing gives each of the 140 languages a chance of 0.007."""
_MOST_CHARACTERS = 4000
_LOADING = threading.Lock()
_KANA, _HAN = re.compile("[\u3040-\u30ff]"), re.compile("[\u3400-\u9fff]")
_DECIMAL_COMMA = re.compile(r"(?<![\d,])\d+,\d\d?(?![\d,])")
_FOREIGN_WORDS = frozenset(
    """der das und ist sind nicht ein eine einen sie ich wir mit auf bitte el los las una que por
    para del tiene le les est une des vous nous il che di della sono uma os seu sua het een niet
    och det ikke jest nie yang""".split()  # noqa: SIM905
)
"""Common in other languages that can do without accents, and rare in English."""


def language_code(name: str) -> str:
    """`en` for `en-US`, `eng` or `English`. A name that is not known is kept, in lower case."""
    code = re.split("[-_]", name.strip().lower())[0]
    return code if len(code) == 2 else _codes().get(code, code)


def detect_languages(texts: Sequence[str]) -> list[str | None]:
    """Each text's language; None if nothing tells it. A short text takes that of them all."""
    step = 1 + sum(map(len, texts)) // _MOST_CHARACTERS
    usual = other_language(pooled := " ".join(texts[::step]), ENGLISH)
    if usual is None and max((chances := _chances(pooled)), key=chances.__getitem__) == ENGLISH:
        usual = ENGLISH
    return [other_language(text, usual or ENGLISH) or usual for text in texts]


@lru_cache(maxsize=256)
def written_language(text: str) -> str | None:
    """The language of a script that is clearly not in English.

    The identifier takes a second to load, so it is asked only where there is a sign of that.
    """
    if found := han_language(text):
        return found
    # Names say nothing of the language around them.
    words = [word for word in re.findall(r"[^\W\d_]+", text) if not word.istitle()]
    accented = not "".join(words).isascii()
    if not (accented or _FOREIGN_WORDS.intersection(words) or _DECIMAL_COMMA.search(text)):
        return None
    return None if is_likely_english(text) else other_language(text)


def han_language(text: str) -> str | None:
    """Chinese or Japanese, if their characters outnumber Latin words or stand beside a digit."""
    if text.isascii():
        return None
    kana, han = len(_KANA.findall(text)), len(_HAN.findall(text))
    counted = re.search(rf"\d({_HAN.pattern})|({_HAN.pattern})\d", text)
    if not counted and kana + han < max(len(re.findall("[A-Za-z]+", text)), 1):
        return None
    return "ja" if kana else "zh"


def other_language(text: str, expected: str = ENGLISH) -> str | None:
    """The language of a text that is clearly not in the expected one."""
    if not any(map(str.isalpha, text)):
        return None
    chances = _chances(text)
    likeliest, own = max(chances, key=chances.__getitem__), chances.get(expected, 0)
    clear = own < _RULED_OUT or (own < _UNLIKELY and chances[likeliest] > _SURE)
    return language_code(likeliest) if clear else None


@lru_cache(maxsize=16)  # it is asked once for each such word of a text
def is_likely_english(text: str) -> bool:
    """Words with accents are left out, since a foreign name would outweigh a short sentence."""
    return _chances(" ".join(filter(str.isascii, text.split())))[ENGLISH] > _LIKELY


def _chances(text: str) -> dict[str, float]:
    with _LOADING:
        identifier = _identifier()
    # A list in capitals, as some corpora have, would be taken for abbreviations.
    return dict(identifier.rank(text[:_MOST_CHARACTERS].lower()))


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


@cache
def _codes() -> dict[str, str]:
    from babel.core import Locale, get_global

    names = {v.lower(): str(k).partition("_")[0] for k, v in Locale(ENGLISH).languages.items()}
    aliases = {k: v.partition("_")[0] for k, v in get_global("language_aliases").items()}
    # The identifier cannot tell these from Mandarin in a few written words.
    return names | aliases | dict.fromkeys(["mandarin", "yue", "wuu"], "zh")
