"""`reply`: an assistant answers the dialogue, and only its reply is judged."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from voxcheck.audio.activity import is_silent
from voxcheck.backends.tools import TOOL_CALLS, Toolset
from voxcheck.core.backend import Backend, Calls
from voxcheck.core.case import Case, Turn, as_text
from voxcheck.core.chat import Chat, Message, Said
from voxcheck.core.errors import Crash, InputError
from voxcheck.core.mode import Mode
from voxcheck.core.requests import Respond

ROLE = "model"
"""The reply's role, which tells it from the assistant's earlier turns."""
SYSTEM_PROMPT = "system_prompt"


class ReplyMode(Mode):
    name = "reply"
    asks = (Respond, Chat)

    system_prompt: str | None = None
    """The system prompt, for cases that have no `system_prompt` column."""
    spoken: bool = False
    """Whether to ask a chat model for a spoken reply. A task or gate on audio turns it on."""
    merge_turns: bool = True
    """Whether to send one speaker's consecutive turns as one message, as many templates need."""

    tools: Toolset = ()
    """The tools that a chat model may call. Calls are recorded, and get no result."""

    def check(self, model: Backend, cases: Sequence[Case]) -> None:
        if not self.suits(model):
            raise InputError(
                f"{model.label} cannot reply to a request. "
                "Choose a chat back end, a cascade or a Python function as the model"
            )
        if empty := [case.id for case in cases if not case.turns]:
            raise InputError(f"case {empty[0]!r} lists no turn to reply to. Give it text or audio")

    async def produce(self, case: Case, model: Backend, calls: Calls) -> Case:
        said = await self._said(case, model, calls)
        # A column of calls that came with the case is not what this model did.
        made = {TOOL_CALLS: said.get("tool_calls")}
        case = case.with_tags(**made) if TOOL_CALLS in {*said, *case.tags} else case
        return replace(case, turns=(*case.turns, _turn(said)), role=ROLE)

    async def ask(self, case: Case, model: Backend, calls: Calls) -> Turn:
        return _turn(await self._said(case, model, calls))

    async def _said(self, case: Case, model: Backend, calls: Calls) -> Said:
        if self.system_prompt and not case.column(SYSTEM_PROMPT):
            case = case.with_tags(system_prompt=self.system_prompt)
        stream = bool(self.stream)
        tools = tuple(tool.declared for tool in self.tools)
        chat = Chat(self._messages(case), spoken=self.spoken or stream, stream=stream, tools=tools)
        request = Respond(case) if Respond in model.serves else chat
        said: Said = (await calls.ask(model, request)).value
        return said

    def _messages(self, case: Case) -> tuple[Message, ...]:
        prompt = as_text(case.column(SYSTEM_PROMPT) or "")
        messages = [Message("system", (prompt,))] * bool(prompt) + [*map(_message, case.turns)]
        if not self.merge_turns:
            return tuple(messages)
        messages.sort(key=lambda message: message.role != "system")
        return tuple(
            Message(role, tuple(part for message in same for part in message.parts))
            for role, same in groupby(messages, lambda message: message.role)
        )


def _turn(said: Said) -> Turn:
    text, audio = said["text"].strip() or None, said["audio"]
    if audio is not None and is_silent(audio):
        raise Crash("it returned silence")
    if text is None and audio is None:
        if said.get("tool_calls"):
            text = "(It calls a tool, and says nothing.)"
        elif said["flaw"] in ("blocked", "refused"):
            # To the user, a service's filter is one more way of declining.
            text = f"(The service declined to answer: {said['detail'] or said['flaw']}.)"
        else:
            raise Crash("its reply is empty")
    return Turn(role=ROLE, text=text, audio=audio)


def is_assistants(turn: Turn) -> bool:
    return (turn.role or "").lower() in ("assistant", "agent", ROLE)


def _message(turn: Turn) -> Message:
    """A user's audio goes without its transcript. Services take their own turns only as text."""
    if turn.text and (turn.role == "system" or is_assistants(turn)):
        return Message("system" if turn.role == "system" else "assistant", (turn.text,))
    return Message("user", (turn.audio or turn.text or "",))
