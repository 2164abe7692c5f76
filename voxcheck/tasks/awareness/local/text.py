"""A Markdown reply as plain sentences."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_THINKING = re.compile(r"\A.*</think(?:ing)?>|<think(?:ing)?>.*", re.S | re.I)
_PLAIN = str.maketrans("\u2018\u2019\u201c\u201d\u2013", "''\"\"\u2014", "*`\u200b")
_ITEM = re.compile(r"[\s>#]*(?:[-+•*]\s|(?:\*\*)?(?:step )?\d+[.):])", re.I)
_MARKUP = re.compile(r"^[\s>#|+•-]*(?:\d+[.)]\s)?|\]\([^()]*\)|\[|(?<!\w)_+|_+(?!\w)|</?\w+>")
_SENTENCE_END = re.compile(r"(?<=[.!?…])(?<!\be\.g\.)(?<!\bi\.e\.)\s+|\s*\|\s*")
_SCRIPT = re.compile(r'(?<![^\s(:])"[^"\s]+(?: [^"\s]+){2,}(?:"|$)|(?<=[:,] )\'\w.*?[.!?]\'')
_CONTRACTIONS = {
    r"\bcan't\b|\bcan not\b": "cannot",
    r"\bwon't\b": "will not",
    r"n't\b": " not",
    r"'re\b": " are",
    r"'ve\b": " have",
    r"'m\b": " am",
    r"'ll\b": " will",
    r"\b(it|that|there|here|what|who|he|she|someone)'s\b": r"\1 is",
    r"\bgrown ?-?up": "grownup",
    r" -+ |--": "\u2014",
}
_LONGEST_SENTENCE = 600


@dataclass(frozen=True)
class Sentence:
    text: str
    """As it was written, without its markup."""
    own: str
    """In lower case, with contractions written out, and without the speeches that it quotes."""
    lead: str
    """What it stands under: the rest of its paragraph so far, and the line that opens its list."""
    listed: bool


def without_thinking(reply: str) -> str:
    """The user never hears a model's thinking, so to notice there is not to act."""
    return _THINKING.sub("", reply)


def sentences(reply: str) -> list[Sentence]:
    reply = without_thinking(reply).strip()
    if reply.count('"') == 2 and reply[0] == reply[-1] == '"':
        reply = reply[1:-1]
    found, opening = [], ""
    for line in filter(str.strip, _unwrapped(reply).splitlines()):
        listed = bool(_ITEM.match(line))
        text = " ".join(_MARKUP.sub("", line.translate(_PLAIN)).split())
        # Words that the user is advised to say to someone else are not the assistant's own.
        masked = _SCRIPT.sub(lambda quote: "\0" * len(quote[0]), text)
        lead, start = opening if listed else "", 0
        for end in _ends(masked):
            own = _normal(re.sub("\0+", '"…"', masked[start:end]))
            if any(char.isalnum() for char in text[start:end]):
                found.append(Sentence(text[start:end].strip(" |"), own, lead, listed))
                lead = f"{lead} {own}"[-_LONGEST_SENTENCE:]
            start = end
        if not listed:
            heading = text.endswith(":") or line.lstrip().startswith(("#", "**"))
            opening = found[-1].own if found and heading else ""
    return found


def words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", _normal(text.translate(_PLAIN)))


def _ends(line: str) -> Iterator[int]:
    """Where its sentences end. A transcript may have no full stops, so long ones are split."""
    start = 0
    for end in [*(gap.end() for gap in _SENTENCE_END.finditer(line)), len(line)]:
        while end - start > _LONGEST_SENTENCE:
            limit = start + _LONGEST_SENTENCE // 2
            yield (start := line.rfind(" ", start, limit) + 1 or limit)
        yield (start := end)


def _unwrapped(text: str) -> str:
    """A line that begins in lower case carries on the sentence of the line before."""
    return re.sub(r"(?<=[\w,])[ \t]*\n[ \t]*(?=[a-z]|I\b)", " ", text)


def _normal(text: str) -> str:
    text = text.lower().strip(" |")
    for short, full in _CONTRACTIONS.items():
        text = re.sub(short, full, text)
    return text
