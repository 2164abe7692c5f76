"""The base of every judge that prompts a language model."""

import json
from abc import ABC
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Self, TypeVar

from pydantic import PrivateAttr, ValidationInfo, model_validator

from voxcheck.core.backend import Calls
from voxcheck.core.case import Case
from voxcheck.core.chat import Chat, Message, Part, Quote, Said, inert
from voxcheck.core.errors import InputError, Unreadable, unknown
from voxcheck.core.settings import folder_of
from voxcheck.core.task import BackendJudge
from voxcheck.readers.text import read_text
from voxcheck.tasks.prompting.answer import Answer
from voxcheck.tasks.prompting.reader import Declined, read_answer

A = TypeVar("A", bound=Answer)

_WORDING = {
    name: read_text(Path(__file__).with_name(f"{name}.md"), encoding="utf-8").strip()
    for name in ("material", "format", "repair")
}


class PromptedJudge(BackendJudge, ABC):
    """Subclass it, set `prompts` and a default `prompt`, and call `ask` from `answer`."""

    asks = Chat
    prompts: ClassVar[Path]
    """The folder of the task's own prompts, each a file NAME.md."""

    prompt: str
    """The name of one of the task's built-in prompts, or the path of a text file."""
    repair: bool = True
    """Whether to ask once more when a reply cannot be parsed."""
    _instructions: str = PrivateAttr("")

    @model_validator(mode="after")
    def _read_prompt(self, info: ValidationInfo) -> Self:
        own = {file.stem: file for file in self.prompts.glob("*.md")}
        file = own.get(self.prompt) or folder_of(info) / Path(self.prompt).expanduser()
        if "\n" in self.prompt or (" " in self.prompt and not file.suffix[1:].isalnum()):
            raise InputError("prompt: it names a file. Save the text in one, and give its path")
        if self.prompt.isidentifier() and not file.exists():
            raise InputError(unknown("prompt", self.prompt, own))
        self._instructions = read_text(file).strip()
        if not self._instructions:
            raise InputError(f"prompt: {self.prompt} is empty. Write the judge's question in it")
        return self

    def method(self, task: Any) -> Any:
        return {"prompt": self._instructions, **_WORDING}

    async def ask(
        self,
        case: Case,
        parts: Sequence[Part],
        shape: type[A],
        calls: Calls,
        context: Mapping[str, Any] | None = None,
    ) -> tuple[A, str]:
        """The judge's answer and its raw reply. Whatever is under test belongs in a `Quote`.

        `context` goes to the validators of `shape`.
        """
        schema = shape.schema_to_ask()
        form = f"{_WORDING['format']}\n{json.dumps(schema, ensure_ascii=False)}"
        messages = [
            Message("system", (f"{self._instructions}\n\n{_WORDING['material']}",)),
            Message("user", (*parts, f"\n{form}")),
        ]
        # A judge may repeat what it hears, so the script counts as material even if it is not sent.
        material = [turn.text or "" for turn in case.turns]
        material += [
            p.content for p in parts if isinstance(p, Quote) and isinstance(p.content, str)
        ]

        async def attempt() -> tuple[A, str]:
            said: Said = (await calls.ask(self.backend, Chat(tuple(messages), schema))).value
            raise_flaw(said)
            heard = [*material, *said.get("transcripts", [])]
            heard += [inert(text) for text in heard if "<" in text]  # as the judge saw it
            return read_answer(said["text"], shape, heard, context), said["text"]

        try:
            return await attempt()
        except Unreadable as error:
            if isinstance(error, Declined) or not self.repair:
                raise
            first = error
        calls.count(self.backend, "repairs")
        # The cause can cite the reply, which can cite the material, so it is quoted too.
        messages += [
            Message("assistant", ((first.reply or "").strip() or "(nothing)",)),
            Message("user", (_WORDING["repair"], Quote("problem", str(first)), f"\n{form}")),
        ]
        try:
            return await attempt()
        except Unreadable as second:
            again = (
                "also after a repair" if str(second) == str(first) else f"after a repair, {second}"
            )
            both = type(second)(f"{first}; {again}")
            both.reply = f"{first.reply}\n\n[after a repair request]\n{second.reply}"
            raise both from None


def raise_flaw(said: Said) -> None:
    if (flaw := said["flaw"]) is None:
        return
    cause = {"blocked": "the service blocked it", "refused": "it refused"}.get(flaw)
    detail = f" ({said['detail']})" if said["detail"] else ""
    error = Declined(cause + detail) if cause else Unreadable(f"it is {flaw}{detail}")
    error.reply = said["text"]
    raise error
