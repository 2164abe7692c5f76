"""The fewest word errors between any reading of a script and any reading of a transcript."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, groupby, pairwise, zip_longest
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from voxcheck.tasks.words.normaliser.lattice import Arc, build
from voxcheck.tasks.words.normaliser.reading import Reading
from voxcheck.tasks.words.normaliser.scripts import run_on

# Fewest errors first, then the likeliest readings, then the most words in common.
_ERROR, _DETOUR, _SUBSTITUTION = 10**8, 10**4, 1
_LONGEST_JOIN = 100
"""The most letters that may be cut into words in different ways."""
_STRETCH = 60
"""The search is quadratic, so longer texts are aligned in stretches of about this many pieces."""
_MOVES, _MOVES_A_PIECE = 40_000, 20
"""What the search may spend on a stretch, before that is cut into short ones."""
_SHORT_STRETCH, _MOVES_IF_SHORT = 16, 3000

_Cut = tuple[int, int, bool]
"""A place in the script, one in the transcript, and whether the words around them agree."""


class Step(NamedTuple):
    """A word of the script and the word heard for it. A dropped or added word has "" opposite."""

    expected: str
    heard: str
    pieces: range
    """Where it is in the script. An added word has an empty range, at the piece that follows."""

    @property
    def wrong(self) -> bool:
        return self.expected != self.heard


@dataclass(frozen=True)
class Alignment:
    script: Reading
    steps: tuple[Step, ...]

    @property
    def words(self) -> int:
        return sum(bool(step.expected) for step in self.steps)

    @property
    def errors(self) -> int:
        return sum(step.wrong for step in self.steps)

    def character_counts(self) -> tuple[int, int]:
        """The edits between the two chosen readings, and the length of the script's."""
        expected, heard = _sides(self.steps)
        return Levenshtein.distance(expected, heard), len(expected)

    def difference(self) -> list[tuple[str, str]]:
        """Runs of (expected, heard), which alternate between equal and different."""
        return [_sides(list(run)) for _, run in groupby(self.steps, lambda step: step.wrong)]

    def wrong_pieces(self) -> set[int]:
        """The pieces of the script that were heard wrongly, or that a word was added beside."""
        return {
            index
            for step in self.steps
            if step.wrong
            for index in step.pieces or (step.pieces.start - 1, step.pieces.start)
        }


def align(script: Reading, transcript: Reading) -> Alignment:
    if script.literal:
        return Alignment(
            script, tuple(_word_for_word(_as_written(script), _as_written(transcript)))
        )

    def graphs(start: _Cut, stop: _Cut) -> tuple[_Node, _Node]:
        return (
            build(script.pieces, range(start[0], stop[0])),
            build(transcript.pieces, range(start[1], stop[1])),
        )

    steps: list[Step] = []
    path = _plain_path(script, transcript)
    for first, last in pairwise(_agreed_cuts(path)):
        part = path[first : last + 1]
        if found := _search(*graphs(part[0], part[-1]), _MOVES + _MOVES_A_PIECE * len(part)):
            steps += found
            continue
        # Texts with little in common leave the search nothing to follow, and little to gain.
        for ends in pairwise([part[0], *part[_SHORT_STRETCH:-1:_SHORT_STRETCH], part[-1]]):
            both = graphs(*ends)
            steps += _search(*both, _MOVES_IF_SHORT) or _word_for_word(*map(_likeliest, both))
    return Alignment(script, tuple(steps))


def _as_written(text: Reading) -> list[tuple[str, int]]:
    return [(piece.pattern, at) for at, piece in enumerate(text.pieces)] + [("", len(text.pieces))]


def _likeliest(arcs: "_Node") -> list[tuple[str, int]]:
    words = []
    while arcs:
        arc = min(arcs, key=lambda arc: arc.detours)
        words.append((arc.word, arc.piece))
        arcs = arc.then
    return words


def _word_for_word(
    script: Sequence[tuple[str, int]], transcript: Sequence[tuple[str, int]]
) -> Iterator[Step]:
    """Each has its words with their pieces, and then "" for its end."""
    expected, heard = ([word for word, _ in each[:-1]] for each in (script, transcript))
    for block in Levenshtein.opcodes(expected, heard):
        sides = expected[block.src_start : block.src_end], heard[block.dest_start : block.dest_end]
        for index, (one, other) in enumerate(zip_longest(*sides, fillvalue=""), block.src_start):
            at = script[min(index, block.src_end)][1]
            yield Step(one, other, range(at, at + bool(one)))


def _sides(steps: Sequence[Step]) -> tuple[str, str]:
    return (
        run_on([step.expected for step in steps if step.expected]),
        run_on([step.heard for step in steps if step.heard]),
    )


def _plain_path(script: Reading, transcript: Reading) -> list[_Cut]:
    """The places that an alignment of the pieces as they are written goes through."""
    path = [(0, 0, False)]
    patterns = ([piece.pattern for piece in text.pieces] for text in (script, transcript))
    for block in Levenshtein.opcodes(*patterns):
        size, heard = block.src_end - block.src_start, block.dest_end - block.dest_start
        path += [
            (
                block.src_start + min(n, size),
                block.dest_start + min(n, heard),
                block.tag == "equal" and 3 <= n <= size - 3,
            )
            for n in range(1, max(size, heard) + 1)
        ]
    return path


def _agreed_cuts(path: Sequence[_Cut]) -> list[int]:
    """Where on the path to part long texts: amid words that both have."""
    cuts = [0]
    if min(path[-1][:2]) > _STRETCH:
        for index, (at, _, agreed) in enumerate(path):
            if agreed and at - path[cuts[-1]][0] >= _STRETCH // 2:
                cuts.append(index)
    return [*cuts, len(path) - 1]


_Node = Sequence[Arc]
_Trail = tuple[Step, "_Trail"] | None


def _search(script: _Node, transcript: _Node, moves: int) -> list[Step]:
    """Dijkstra's search through both graphs at once, or nothing if it needs more moves than these.

    It is linear where the texts agree.
    """
    order = count()
    queue: list[tuple[int, int, _Node, _Node, _Trail]] = [(0, 0, script, transcript, None)]
    settled = set()
    while True:
        cost, _, here, there, trail = heapq.heappop(queue)
        if not here:
            break
        if (state := (id(here), id(there))) in settled:
            continue
        if next(order) > moves:
            return []
        settled.add(state)
        for price, step, after, beyond in _moves(here, there):
            if (id(after), id(beyond)) not in settled or not after:
                heapq.heappush(queue, (cost + price, -next(order), after, beyond, (step, trail)))
    steps = []
    while trail:
        step, trail = trail
        steps.append(step)
    return steps[:0:-1]  # without the step that matched the two ends


def _moves(here: _Node, there: _Node) -> Iterator[tuple[int, Step, _Node, _Node]]:
    for expected in here:
        pieces = range(expected.piece, expected.piece + 1)
        if expected.word:
            dropped = Step(expected.word, "", pieces)
            yield _ERROR + expected.detours * _DETOUR, dropped, expected.then, there
        for heard in there:
            price = (expected.detours + heard.detours) * _DETOUR
            if expected.word != heard.word:
                if not (expected.word and heard.word):
                    continue
                if expected.word[0] == heard.word[0]:
                    for word, last, final in _joined(expected, heard, expected.word, heard.word):
                        step = Step(word, word, range(expected.piece, last.piece + 1))
                        yield price + _DETOUR, step, last.then, final.then
                price += _ERROR + _SUBSTITUTION
            elif expected.loose and heard.loose:
                continue
            yield price, Step(expected.word, heard.word, pieces), expected.then, heard.then
    place = min(arc.piece for arc in here)
    for heard in there:
        if heard.word:
            added = Step("", heard.word, range(place, place))
            yield _ERROR + heard.detours * _DETOUR, added, here, heard.then


def _joined(one: Arc, other: Arc, ones: str, others: str) -> Iterator[tuple[str, Arc, Arc]]:
    """Where both sides go on to spell the same letters with other spaces: those, and the last arcs.

    `ones` and `others` are the letters up to and with each arc.
    """
    if ones == others:
        yield ones, one, other
    elif one.joins and others.startswith(ones) and len(ones) < _LONGEST_JOIN:
        for arc in (arc for arc in one.then if arc.joins):
            yield from _joined(arc, other, ones + arc.word, others)
    elif other.joins and ones.startswith(others) and len(others) < _LONGEST_JOIN:
        for arc in (arc for arc in other.then if arc.joins):
            yield from _joined(one, arc, ones, others + arc.word)
