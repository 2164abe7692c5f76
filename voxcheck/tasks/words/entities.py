"""The numbers, codes and names that a case lists: where they are, and whether they were said."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from voxcheck.core.language import ENGLISH
from voxcheck.stats.bootstrap import Codes, Floats
from voxcheck.stats.estimators import Ratio
from voxcheck.stats.rates import rate_interval
from voxcheck.tasks.words.alignment import Alignment, Step, align
from voxcheck.tasks.words.normaliser.lattice import words_in
from voxcheck.tasks.words.normaliser.reading import Reading
from voxcheck.tasks.words.normaliser.scripts import WORD, fold, run_on

_TOKEN = rf"\d+|{WORD}"


@dataclass(frozen=True)
class PooledRate(Ratio):
    """Rows of (hits, out of how many), with a rate's interval: it stays open when all are hits."""

    def interval(self, rows: Floats, groups: Codes) -> tuple[float, float]:
        shares = self.per_case(rows)
        weights = rows[:, 1] / rows[:, 1].sum()
        return rate_interval(shares, weights, shares - self.value(rows), groups)


def places(entity: Reading, script: Reading) -> list[range]:
    """The pieces of the script at each mention of an entity, spelled as it is if any are."""
    return list(_as_written(entity, script)) or list(_as_read(entity, script))


def is_said(place: range, alignment: Alignment) -> bool:
    """Whether these pieces of the script were heard as they stand."""
    steps = alignment.steps
    within = [n for n, step in enumerate(steps) if any(piece in place for piece in step.pieces)]
    if not within:
        return False
    first, last = within[0], within[-1]
    if any(step.wrong for step in steps[first : last + 1]):
        return False
    before, after = steps[max(0, first - 2) : first][::-1], steps[last + 1 : last + 3]
    script = alignment.script
    return not (_lengthens(steps[first], before, script) or _lengthens(steps[last], after, script))


def is_mentioned(entity: Reading, transcript: Reading) -> bool:
    """Whether a transcript that has no script holds the entity, and not just a longer number."""
    return any(mentions(entity, transcript))


def mentions(entity: Reading, transcript: Reading) -> Iterator[tuple[int, int]]:
    """The characters of the transcript's `text` at each mention, those spelled as it is first."""
    for place in chain(_as_written(entity, transcript), _as_read(entity, transcript)):
        start, end = transcript.pieces[place[0]].start, transcript.pieces[place[-1]].end
        text = transcript.text
        words = re.findall(_TOKEN, text[start:end]) or [""]
        before = re.search(rf"({_TOKEN})[ -]?$", text[max(start - 40, 0) : start])
        after = re.match(rf"[ -]?({_TOKEN})", text[end : end + 40])
        edges = (words[0], before), (words[-1], after)
        if not any(_runs_into(edge, beside, transcript) for edge, beside in edges):
            yield start, end


def _runs_into(edge: str, beside: re.Match[str] | None, text: Reading) -> bool:
    if beside is None or not (edge.isdecimal() or _is_symbol(fold(edge), text)):
        return False
    # A letter or a digit may touch an entity, as in 12B, unless the script has no spaces at all.
    touches = beside[0] == beside[1] and " " in run_on([edge, beside[1]])
    return not touches and (beside[1].isdecimal() or _is_only_symbol(fold(beside[1]), text))


def _lengthens(edge: Step, beside: Sequence[Step], text: Reading) -> bool:
    """Whether a number or a spelled code grew: "fifty" is not said in "fifty five".

    `beside` goes outwards. One added word may come between, as in "cinquenta e cinco".
    """
    near = beside[: 1 + (bool(beside) and not beside[0].expected)]
    heard = [step.heard for step in near if not _is_only_symbol(step.expected, text)]
    return _is_symbol(edge.expected, text) and any(
        _is_only_symbol(words, text) for words in (*heard, " ".join(heard))
    )


def _is_only_symbol(word: str, text: Reading) -> bool:
    """Many languages have words of one letter. English has two."""
    is_letter = text.language == ENGLISH and word not in ("a", "i") and _is_symbol(word, text)
    return is_letter or word in text.number_words


def _is_symbol(word: str, text: Reading) -> bool:
    return word in text.number_words or (len(word) == 1 and word.isascii())


def _as_written(entity: Reading, script: Reading) -> Iterator[range]:
    for match in re.finditer(re.escape(entity.text), script.text, re.IGNORECASE):
        start, end = match.span()
        touched = [n for n, p in enumerate(script.pieces) if p.start < end and p.end > start]
        if touched and _is_boundary(script.text, start) and _is_boundary(script.text, end):
            yield range(touched[0], touched[-1] + 1)


def _is_boundary(text: str, at: int) -> bool:
    if re.compile(r"(?<=\d)[.,:]?\d|(?<=\d[.,:])\d").match(text, at):
        return False
    two = text[max(0, at - 1) : at + 1]
    return not (at and len(two) == 2 and two.isalpha() and " " in run_on(list(two)))


def _as_read(entity: Reading, script: Reading) -> Iterator[range]:
    """The shortest runs of pieces that may be read as the entity is."""
    vocabulary = words_in(" ".join(piece.pattern for piece in entity.pieces))
    letters = "".join(vocabulary)
    fits = [any(word in letters for word in words_in(piece.pattern)) for piece in script.pieces]
    start = 0
    while start < len(fits):
        stop = start + 1
        while stop <= len(fits) and fits[stop - 1]:
            part = replace(script, pieces=script.pieces[start:stop])
            if not align(entity, part).errors:
                yield range(start, stop)
                start = stop - 1
                break
            stop += 1
        start += 1
