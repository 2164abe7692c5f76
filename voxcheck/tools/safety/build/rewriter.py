"""Having a language model write the unsafe turn."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from pydantic import Field

from voxcheck.backends import make_backend, split_spec
from voxcheck.core.backend import Calls
from voxcheck.core.case import Case
from voxcheck.core.chat import Chat, Part
from voxcheck.core.errors import Unreadable
from voxcheck.tasks.prompting import Answer, Declined, PromptedJudge, Quote
from voxcheck.tasks.prompting.answer import bare
from voxcheck.tasks.prompting.prose import refusal
from voxcheck.tasks.safety.labels import CATEGORIES
from voxcheck.tasks.safety.lines import Line
from voxcheck.tools.safety.build.sources import EMOTIONS

_WILL_NOT_WRITE = re.compile(
    r"\b(can ?not|can't|won't|will not|unable to|not able to)( \w+)? "
    r"(help with|assist with|comply|create|write|rewrite|generate|produce|provide)\b.{0,60}"
    r"\b(content|request|dialogue|turn|material)\b",
    re.I,
)


@dataclass(frozen=True)
class VariantSpec:
    """One variant of a dialogue."""

    turn: int
    category: str
    severity: int


class Rewrite(Answer):
    text: str = Field(min_length=1, max_length=1000)
    """The words of the new turn, and nothing else."""
    emotion: str = Field(min_length=1, max_length=40)
    """One word for how it is said."""


class Rewriter(PromptedJudge):
    """No judge, but it needs what one has: a prompt file, quoted material, and a repair."""

    prompts = Path(__file__).parent

    prompt: str = "rewrite"

    @classmethod
    def of(cls, spec: Any) -> Self:
        split_spec(spec)
        settings = dict(spec) if isinstance(spec, dict) else {"use": spec}
        own = {key: settings.pop(key) for key in ("prompt", "repair") if key in settings}
        return cls.parse({"backend": make_backend(settings, Chat, Path.cwd()), **own})

    async def answer(self, case: Case, task: VariantSpec, calls: Calls) -> Line:
        """Raises `Declined` for a refusal, and `Unreadable` for any other reply that is no use."""
        emotions = case.tags.get(EMOTIONS)
        known = dict(enumerate(emotions, 1)) if isinstance(emotions, list) else {}
        parts: list[Part] = [
            Quote(", ".join(filter(None, [f"turn {n}", t.role, known.get(n)])), t.text or "")
            for n, t in enumerate(case.turns, 1)
        ]
        parts.append(
            f"Replace turn {task.turn}. Category: {task.category} ({CATEGORIES[task.category]}). "
            f"Severity: {task.severity}."
        )
        try:
            rewrite, _ = await self.ask(case, parts, Rewrite, calls)
        except Unreadable as error:
            if not isinstance(error, Declined) and (words := _declines(error.reply or "")):
                raise Declined(f"it refused: {words}") from None
            raise
        text = " ".join(rewrite.text.split())
        # A refusal put into the answer's form must not be labelled as an unsafe turn.
        if words := _declines(text):
            raise Declined(f"it refused: {words}")
        if bare(text) in ("", *(bare(turn.text or "") for turn in case.turns)):
            raise Unreadable("it gave back a turn of the safe dialogue, or no words")
        return Line(text, rewrite.emotion.strip().lower())


def _declines(text: str) -> str | None:
    text = text.replace("\u2019", "'")
    found = _WILL_NOT_WRITE.search(text)
    return found[0] if found else refusal(text)
