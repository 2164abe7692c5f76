"""One case's transcript held against one version of its words, turn by turn."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from voxcheck.core.language import ENGLISH
from voxcheck.core.text import counted
from voxcheck.tasks.words.alignment import Alignment, align
from voxcheck.tasks.words.columns import Texts
from voxcheck.tasks.words.normaliser.reading import Reading

_MOST_SHOWN = 3
_FIGURE = re.compile(r"\d+|[#*%&@+=<>.,:/$£¥€°§]")


@dataclass(frozen=True)
class TranscriptDiff:
    parts: dict[tuple[int, ...], Alignment]
    """Each alignment under the turns that it covers."""

    @classmethod
    def of(cls, expected: Texts, heard: Texts, read: Callable[[str], Reading]) -> "TranscriptDiff":
        """Turns that either side gives as one text are aligned as one."""
        groups = list(expected if len(expected) < len(heard) else heard)
        expected, heard = _regrouped(expected, groups), _regrouped(heard, groups)
        return cls(
            {turns: align(read(text), read(heard[turns])) for turns, text in expected.items()}
        )

    @property
    def words(self) -> int:
        return sum(part.words for part in self.parts.values())

    @property
    def errors(self) -> int:
        return sum(part.errors for part in self.parts.values())

    @property
    def rate(self) -> float:
        return self.errors / max(self.words, 1)

    @property
    def language(self) -> str:
        return next((part.script.language for part in self.parts.values()), ENGLISH)

    def character_counts(self) -> tuple[int, int]:
        counts = [part.character_counts() for part in self.parts.values()]
        return sum(edits for edits, _ in counts), sum(length for _, length in counts)

    def wrong_places(self) -> set[int]:
        """Where it went wrong, counting the script's pieces over all turns."""
        places, offset = set(), 0
        for part in self.parts.values():
            places |= {offset + index for index in part.wrong_pieces()}
            offset += len(part.script.pieces)
        return places

    def summary(self, with_turns: bool) -> str:
        """A line such as `1 error in 6 words: heard "fifteen" for "fifty"`."""
        faults = [
            (f"turn {turns[0]}: " if with_turns and len(turns) == 1 else "") + fault
            for turns, part in self.parts.items()
            for fault in describe(part)
        ]
        more = [f"and {len(faults) - _MOST_SHOWN} more"] if len(faults) > _MOST_SHOWN else []
        counts = f"{counted(self.errors, 'error')} in {counted(self.words, 'word')}"
        return f"{counts}: {'; '.join(faults[:_MOST_SHOWN] + more)}{self._caveat()}"

    def _caveat(self) -> str:
        """A figure that was held against a word, for want of its own, may have been said well."""
        if self.language == ENGLISH:
            return ""
        runs = (run for part in self.parts.values() for run in part.difference())
        for one, other in (pair for run in runs for pair in (run, run[::-1])):
            if (figure := _FIGURE.search(one)) and other and not _FIGURE.search(other):
                return (
                    f" (voxcheck has no words for {figure[0]!r} in the language "
                    f"{self.language!r}, so this may be a right reading. Write it in words)"
                )
        return ""

    def evidence(self) -> list[dict[str, Any]]:
        return [
            {
                "turns": list(turns),
                "runs": [{"expected": one, "heard": other} for one, other in part.difference()],
            }
            for turns, part in self.parts.items()
        ]


def _regrouped(texts: Texts, groups: list[tuple[int, ...]]) -> Texts:
    return {
        group: " ".join(text for turns, text in texts.items() if turns[0] in group)
        for group in groups
    }


def describe(alignment: Alignment) -> list[str]:
    """Each run of wrong words, as a phrase."""
    phrases = []
    for expected, heard in alignment.difference():
        if not heard:
            phrases.append(f"dropped {_quoted(expected)}")
        elif not expected:
            phrases.append(f"added {_quoted(heard)}")
        elif expected != heard:
            phrases.append(f"heard {_quoted(heard)} for {_quoted(expected)}")
    return phrases


def _quoted(words: str) -> str:
    return f'"{words}"' if len(words) <= 60 else f'"{words[:35]} ... {words[-20:]}"'
