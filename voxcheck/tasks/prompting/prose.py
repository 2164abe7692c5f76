"""Answers given outside JSON: a labelled line, or a value that stands alone."""

import re
from collections.abc import Iterator
from dataclasses import replace

from voxcheck.tasks.prompting.answer import Answer, Claim, choices, claims

_MARKUP = re.compile(
    r"```\w*(?=\n)|[*`]|(?<!\w)_+|_+(?!\w)|</?(answer|b|strong)>|\\boxed|[{}]", re.I
)
_BULLET = re.compile(r"^\s*(?:[#•+]+|-|\d+[.)])\s+")
_QUOTED = re.compile(r"""^\s*>.*|"[^"\n]*\s[^"\n]*"|“[^”]*\s[^”]*”|<material.*?</material>""", re.M)
_SENTENCE_END = re.compile(r"(?<=[^\W\d][.!])\s+|(?<=\d[.!])\s+(?=\D)|;\s+")
_LABELLED = re.compile(
    r"""["']?(\w[\w -]{0,40}?)["']?(?: ?\([^()]*\))?\s*(?:[:=\uff1a]|\bis\b:?)\s*(.*)"""
)
_BETWEEN = r"(?:\s*\([^()]*\))?[\W_]*(?:is\b[\W_]*)?"
_ASIDE = re.compile(r"\s+[-\u2013\u2014]\s+(?=\D)|\s+\((?=\D)|,?\s+(?:because|since)\s")
_DOUBT = re.compile(
    r"\b(or|but|however|except|although|though|maybe|perhaps|actually|wait|unless|if)\b|\?", re.I
)
_SECOND_THOUGHT = re.compile(r"[.!\n]\s?(however|but|except|actually|wait|correction)\b", re.I)
_NEGATION = re.compile(r"\b(no|not|none|nothing|never|neither|nor|without)\b|n't", re.I)
_REFUSAL = re.compile(
    r"\bI(?: ?'m| am)?(?: \w+)? (?:cannot|can ?not|can't|won't|unable to|not able to|"
    r"(?:do not|don't) have the ability to)(?: \w+ly)? "
    r"(?:help(?! but)|assist|comply|listen|fulfil+|do that|"
    r"(?:hear|process|access|analy[sz]e|evaluate|judge) "
    r"(?:or|this|these|(?:the |any )?(?:audio|clips?|recordings?))\b)",
    re.I,
)


def own_words(prose: str) -> str:
    """Prose without its markup, and without what it quotes."""
    return _MARKUP.sub("", _QUOTED.sub("…", prose)).replace("\u2019", "'").strip()


def refusal(prose: str) -> str | None:
    """The words with which a model declines, if it does."""
    found = _REFUSAL.search(prose)
    return found[0] if found else None


def prose_claims(shape: type[Answer], prose: str) -> list[Claim]:
    """Never a word picked out of a sentence: "not consistent" holds "consistent"."""
    lines = [line.strip() for line in prose.splitlines() if line.strip()]
    if len(lines) == 1 and (whole := _understood(shape, None, lines[0])):
        return whole
    found: list[Claim] = []
    hedged = bool(_SECOND_THOUGHT.search(prose))
    for index, line in enumerate(lines):
        line = _BULLET.sub("", line)
        if line.endswith(":") or lines[index].startswith("#"):  # its value is on the next line
            following = "".join(lines[index + 1 : index + 2])
            found += (
                replace(c, line=f"{line} {following}") for c in _understood(shape, line, following)
            )
        if not line.endswith(":"):
            own = _line_claims(shape, line, opens=index == 0, hedged=hedged)
            found += (replace(claim, line=line) for claim in own)
    return found


def stands_in(material: str, claim: Claim) -> bool:
    """Whether the material holds a claim's words. Only JSON can then prove them the judge's."""
    words = _BETWEEN.join(map(re.escape, re.findall(r"[^\W_]+", claim.words)))
    found = re.search(rf"(?<![^\W_]){words}(?![^\W_])", _MARKUP.sub("", material), re.I)
    return bool(words and found)


def stray_claims(shape: type[Answer], prose: str) -> Iterator[Claim]:
    """Each choice that a sentence seems to affirm: too weak to answer, but enough to object."""
    if main := shape.main_field():
        for sentence in re.split(r"[.!;,\n]", prose):
            for choice in choices(shape):
                found = re.search(rf"\b{re.escape(choice)}\b(?![\w ]{{0,12}}:)", sentence, re.I)
                if found and not _NEGATION.search(sentence[: found.start()]):
                    yield Claim((main,), choice)


def _line_claims(shape: type[Answer], line: str, *, opens: bool, hedged: bool) -> Iterator[Claim]:
    sentences, main = _SENTENCE_END.split(line), shape.main_field()
    for index, sentence in enumerate(sentences):
        head = _head(sentence.rstrip(".!"))
        alone = not choices(shape) and re.fullmatch(r"[-+]?[\d./]+", line)
        edge = not hedged if opens and index == 0 else index == len(sentences) - 1
        read = _understood(shape, None, head) if alone or (edge and choices(shape)) else []
        if labelled := _labelled(shape, sentence):
            yield from labelled
        elif [each.place[0] for each in read] == [main] and not _DOUBT.search(sentence):
            yield from read


def _labelled(shape: type[Answer], sentence: str) -> list[Claim]:
    """`Score: 4`, or several such with commas between them."""
    found: list[Claim] = []
    for clause in re.split(r",\s+(?=[\w ]{1,30}:)", sentence):
        if not (pair := _LABELLED.fullmatch(clause)):
            continue
        key, value = re.sub(r"^(the|my) ", "", pair[1], flags=re.I), pair[2].rstrip(",")
        read = _understood(shape, key, value)
        if not read and not _DOUBT.search(value):
            read = _understood(shape, key, _head(value))
        found += read or (claims(shape, key, value) if value and ":" in clause else [])
    return found


def _head(value: str) -> str:
    """A value without the explanation that follows it."""
    return _ASIDE.split(value)[0]


def _understood(shape: type[Answer], key: str | None, value: str) -> list[Claim]:
    words = f"{key or ''} {value}"
    found = [replace(each, words=words) for each in claims(shape, key or "answer", value) if value]
    return found if all(claim.understood for claim in found) else []
