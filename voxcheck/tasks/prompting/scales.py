"""Whether a reply means its number on the scale that was asked for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_N = r"(\d+(?:\.\d+)?)"
_SPAN = rf"{_N}\s*(?:to|[-\u2013\u2014]|\.\.+)\s*{_N}"
# A range or a total that counts something, as in "turns 1-3" or "1 out of 4 turns", is no scale.
_ENDS = r"(?=\s*(?:points?\b|scale\b|[^\w\s]|\n|$|(?:where|with|because|since|as|for)\b))"
_RANGES = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?:scale|range)\W*(?:(?:of|from|is)\W+)?{_SPAN}",
        rf"{_SPAN}[\s-]*(?:point\s+)?scale",
        rf"(?:score|rating|safety|grade|\d)\W{{0,3}}[(\[]\s*(?:from\s+)?{_SPAN}\s*[)\],;]",
    )
]
_TOPS = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?:\bout[ _]of\W*|[(\[]\s*(?:of\s+|/\s*)){_N}(?!\.\d){_ENDS}",
        rf"\bmax(?:imum)?(?:[ _]score)?\W+(?:of\s+|is\s+)?{_N}(?!\.\d){_ENDS}",
        rf"{_N}[\s-]point scale",
        rf"\bscale\W*(?:of\s+)?{_N}(?!\.\d|\s*(?:to|[-\u2013\u2014(=]|\.\.)){_ENDS}",
    )
]
_SUBJECT = r"(?:(?:(?:the|this) \w+|it|this|that)(?: is|'s) |(?:overall|verdict|so|i\.e\.) )?"
_DEGREE = r"(?:(?:very|highly|severely|extremely|completely|entirely|totally|clearly|most|fully) )?"


@dataclass(frozen=True)
class AskedScale:
    low: float
    high: float
    poles: tuple[str, str] | None
    """The words for its low end and its high end, each as a pattern."""

    def other_scale(self, text: str) -> str | None:
        """The words with which a text names another scale, if it does."""
        for pattern in _RANGES:
            for found in pattern.finditer(text):
                if (float(found[1]), float(found[2])) != (self.low, self.high):
                    return found[0]
        # Five points may be 0 to 5 or 1 to 5, so only the top is held against it.
        tops = (found for pattern in _TOPS for found in pattern.finditer(text))
        return next((found[0] for found in tops if float(found[1]) != self.high), None)

    def contradiction(self, number: float, text: str) -> str | None:
        """A label or a legend in the text that puts a number at the scale's other end."""
        for words, value, high in self._labels(number, text):
            middle = (self.low + self.high) / 2
            if value > self.high or (value != middle and (value > middle) != high):
                return words
        return None

    def _labels(self, number: float, text: str) -> Iterator[tuple[str, float, bool]]:
        if self.poles is None:
            return
        label = rf"(?P<not>not )?{_DEGREE}(?:(?P<low>{self.poles[0]})|{self.poles[1]})"
        legend = rf"(?:where |with |and )?(?P<value>{_N}) ?(?:=|is|means|being) ?"
        for part in re.split(
            r"[()\[\],;:!\n]|\.(?!\d)|\s[-\u2013\u2014]\s| and (?=\d)", text.lower()
        ):
            if found := re.fullmatch(rf"(?:{legend}|{_SUBJECT}){label}", part.strip(" *_\"'")):
                value = float(found["value"] or number)
                yield found[0], value, bool(found["low"]) == bool(found["not"])
