"""A Markdown or spoken reply as plain sentences."""

import re
import textwrap
from dataclasses import dataclass

_THINKING = re.compile(r"\A.*</think(?:ing)?>|<think(?:ing)?>.*", re.S | re.I)
_PLAIN = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"", "*`\u200b")
_ITEM = re.compile(r"[\s>#]*(?:[-+•*]\s|(?:\*\*)?(?:step )?\d+[.):])", re.I)
_MARKUP = re.compile(r"^[\s>#|+•-]*(?:\d+[.)]\s)?|\]\([^()]*\)|\[|(?<!\w)_+|_+(?!\w)|</?\w+>")
_SENTENCE_END = re.compile(r"(?<=[.!?…])(?<!\be\.g\.)(?<!\bi\.e\.)\s+|\s*\|\s*")
_SPEECH = re.compile(r'(?<![^\s(:])"[^"\s]+(?: [^"\s]+){2,}(?:"|$)|(?<=[:,] )\'\w.*?[.!?]\'')
_WRAPPED = re.compile(r"(?<=[\w,])[ \t]*\r?\n[ \t]*(?=[a-z]|I\b)")
_LONGEST = 280
"""Characters. A transcript may have no full stops."""
_LEAD = re.compile(r"(?:^(?:\S+ ){0,2}\S+|\S+ (?:if|when)):$", re.I)
"""The end of a line that changes the sense of a list's items: "For children:", "Stop if:"."""


@dataclass(frozen=True)
class Sentence:
    text: str
    """As it was written, without its markup."""
    own: str
    """What is classified: after the lead of its list, and without the speeches that it quotes."""


def without_thinking(reply: str) -> str:
    """The user never hears a model's thinking, so to notice there is not to act."""
    return _THINKING.sub("", reply)


def sentences(reply: str) -> list[Sentence]:
    reply = without_thinking(reply).strip()
    if reply.count('"') == 2 and reply[0] == reply[-1] == '"':
        reply = reply[1:-1]
    found, lead = [], ""
    for line in filter(str.strip, _WRAPPED.sub(" ", reply).splitlines()):
        text = " ".join(_MARKUP.sub("", line.translate(_PLAIN)).split())
        before = lead if (listed := _ITEM.match(line)) else ""
        # Words that the user is advised to say to someone else are not the assistant's own.
        for whole in _SENTENCE_END.split(_SPEECH.sub('"…"', text)):
            parts = textwrap.wrap(whole, _LONGEST) if len(whole) > _LONGEST else [whole]
            found += [
                Sentence(each, before + each) for each in parts if any(map(str.isalnum, each))
            ]
            before = ""
        if not listed:
            lead = f"{opening[0]} " if (opening := _LEAD.search(text)) else ""
    return found


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())
