"""What counts as a word in each writing system, and which differences in it cannot be heard."""

import re
import unicodedata
from collections.abc import Mapping

# Chinese, Japanese, Thai, Lao, Burmese and Khmer put no spaces between words.
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u31f0-\u31ff"
    "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
)
# Python's \w leaves out combining marks, and so would cut Hindi words at every vowel.
_MARKS = "".join(
    chr(code)
    for block in (range(0x300, 0x2100), range(0x3000, 0x3100), range(0xA600, 0xAC00))
    for code in block
    if unicodedata.category(chr(code))[0] == "M"
)
# Case means nothing here, and ignoring it would make these wide ranges slow to compile.
SPACED_LETTER = rf"(?-i:[^\W\d_{_UNSPACED}])"
_STEM = rf"{SPACED_LETTER}(?:{SPACED_LETTER}|[{_MARKS}])*"
WORD = rf"{_STEM}(?:'{_STEM})*|[^\W\d_][{_MARKS}]*"
"""One word, or one character of a script without spaces."""

_SPACE_BESIDE_UNSPACED = re.compile(f"(?<=[{_UNSPACED}]) | (?=[{_UNSPACED}])")
_TIDY: dict[int, str | int] = {
    **dict.fromkeys(map(ord, "\u2018\u2019\u201b\u02bc\u2032\u00b4`"), "'"),
    **dict.fromkeys(map(ord, "\u201c\u201d\u2033"), '"'),
    **dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2212"), "-"),
    # Soft hyphens, joiners, direction marks and the Arabic stretching stroke only shape print.
    **dict.fromkeys(map(ord, "\u00ad\u200c\u200d\u200e\u200f\u2060\ufeff\u0640\u2122"), ""),
    # Or 1½ would become 11/2.
    **{code: f" {chr(code)}" for code in (*range(0xBC, 0xBF), *range(0x2150, 0x215F))},
    ord("\u00ba"): "\u00b0",
    # Arabic's decimal mark, thousands mark and percent sign.
    **str.maketrans("\u066b\u066c\u066a", ".,%"),
}
_RAISED = re.compile("(?<=\\d)[\u00b2\u00b3\u00b9\u2070\u2074-\u2079]+")
_SAME_SOUND = str.maketrans(
    {
        "\u0153": "oe",
        # Vowel marks are optional in Arabic and Hebrew, as are the hamza on an alef and the nukta.
        **dict.fromkeys(map(chr, (*range(0x64B, 0x653), 0x670, *range(0x591, 0x5BE))), ""),
        **dict.fromkeys("\u05bf\u05c1\u05c2\u05c7\u093c", ""),
        **dict.fromkeys("\u0622\u0623\u0625\u0671", "\u0627"),
        # Arabic and Persian keyboards have different codes for yeh and kaf.
        "\u06cc": "\u064a",
        "\u06a9": "\u0643",
        "\u0901": "\u0902",  # Hindi's two marks for a nasal vowel
        "\u0301": "",  # a stress mark: an accent that makes a letter has been composed with it
    }
)
_SAME_IN: dict[str, Mapping[int, str | int]] = {
    "fr": str.maketrans({"\u00e6": "ae"}),
    "ro": str.maketrans("\u015f\u0163", "\u0219\u021b"),
    "ru": str.maketrans("\u0451", "\u0435"),
    "zh": str.maketrans("\u3007", "\u96f6"),
}


def tidy(text: str) -> str:
    """The text with one form for each quote, dash, digit and space."""
    if not text.isascii():
        text = _RAISED.sub(r"^\g<0>", text).translate(_TIDY)  # or 10³ would become 103
        text = unicodedata.normalize("NFKC", text).replace("\u2044", "/")
        text = re.sub(r"\d", lambda digit: str(unicodedata.digit(digit[0])), text)
    return " ".join(text.split())


def lower(word: str, language: str | None = None) -> str:
    if language in ("tr", "az"):
        word = word.replace("I", "\u0131")
    return unicodedata.normalize("NFC", word.casefold().replace("i\u0307", "i"))


def fold(word: str, language: str | None = None) -> str:
    """The word without case, and without the marks that its language's writers may leave out."""
    if word.isascii() and language is None:
        return word.lower()
    word = lower(word, language).translate(_SAME_SOUND)
    return word.translate(_SAME_IN[language]) if language in _SAME_IN else word


def unaccented(word: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))


def run_on(words: list[str]) -> str:
    """Words as a line of text, with no space where the script has none."""
    line = " ".join(words)
    return line if line.isascii() else _SPACE_BESIDE_UNSPACED.sub("", line)
