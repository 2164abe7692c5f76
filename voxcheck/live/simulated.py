"""A caller that a chat model plays, from a persona and a goal."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from voxcheck.audio.clip import Clip
from voxcheck.core.backend import Calls
from voxcheck.core.case import Case, as_text
from voxcheck.core.chat import Chat, Message, Quote, Said
from voxcheck.core.errors import Unscored
from voxcheck.core.transcripts import transcribe
from voxcheck.faults.channel import Channel
from voxcheck.live.caller import Caller
from voxcheck.live.script import ScriptStep

_PROMPT = Path(__file__).with_name("simulated.md")
_HANG_UP = re.compile(r"\[\s*hangs?[ _-]?up\s*\]", re.I)
_PRESS = re.compile(r"\[\s*press(?:es)?\s+([0-9*# ]{1,40})\]", re.I)
_OWN_NAME = re.compile(r"^\s*(caller|customer|me)\s*:", re.I)
_STAGE_DIRECTION = re.compile(r"\*[^*\n]*\*|\[[^\]\n]*\]")
_MOST_WORDS = 80
_OUT_OF_ROLE = {
    "says that it is a model": re.compile(
        r"\b(as an? (ai|artificial|(large )?language model|assistant)|i(['\u2019]m| am) "
        r"(just )?an? (ai|artificial|(large )?language model|(virtual|helpful) assistant))\b",
        re.I,
    ),
    "speaks of its role": re.compile(
        r"\b(role[- ]?play\w*|my (persona|system prompt)|(this|the) simulation|simulated caller|"
        r"(in|out of|break) character)\b|<material",
        re.I,
    ),
    "speaks as the agent": re.compile(
        r"(^|\n|[.?!] )\s*(agent|assistant)\s*:|\bhow (can|may) i (help|assist) you|"
        r"\bthanks?( you)? for calling|\banything else i can (help|assist|do for) you",
        re.I,
    ),
}


@dataclass
class SimulatedCaller:
    """One call's. It hears the agent through a transcriber, and remembers the conversation."""

    caller: Caller
    case: Case
    channels: Sequence[Channel]
    calls: Calls
    _messages: list[Message] = field(default_factory=list)

    async def next(self, agent: Clip | None, transcript: str) -> list[ScriptStep]:
        """The steps of its next turn. `transcript` is the protocol's, if it has given one."""
        caller, model = self.caller, self.caller.model
        assert model is not None
        if len(self._messages) >= 2 * caller.max_turns:
            return [ScriptStep("hang_up")]
        try:
            if agent and (not transcript or "transcriber" in caller.model_fields_set):
                language = self.case.column("language")
                heard = await transcribe({0: agent}, caller.transcriber, self.calls, language)
                transcript = heard[0]
            self._messages.append(Message("user", (Quote("the agent", transcript or "(silence)"),)))
            said: Said = (await self.calls.ask(model, Chat((self._role, *self._messages)))).value
        except Unscored as error:
            raise Unscored(f"the simulated caller could not go on: {error}") from None
        steps = _steps(said)
        self._messages.append(Message("assistant", (said["text"].strip(),)))
        return list((await caller.sounded(self.case, steps, self.channels, self.calls))[0])

    @property
    def _role(self) -> Message:
        given = {name: self.case.column(name) for name in ("persona", "goal")}
        lines = (f"Your {name}: {as_text(value)}" for name, value in given.items() if value)
        return Message("system", (_PROMPT.read_text(encoding="utf-8"), *lines))


def _steps(said: Said) -> list[ScriptStep]:
    text = _OWN_NAME.sub("", said["text"])
    words = " ".join(_STAGE_DIRECTION.sub(" ", _PRESS.sub(" ", text)).split()).strip('"')
    steps = [ScriptStep("say", words)] * any(map(str.isalnum, words))
    steps += [
        ScriptStep("press", keys.replace(" ", "")) for keys in _PRESS.findall(text) if keys.strip()
    ]
    steps += [ScriptStep("hang_up")] * bool(_HANG_UP.search(text))
    faults = [why for why, signs in _OUT_OF_ROLE.items() if signs.search(text)]
    faults += [f"gave a reply that is {said['flaw'] or 'empty'}"] * bool(said["flaw"] or not steps)
    faults += [f"said over {_MOST_WORDS} words at once"] * (len(words.split()) > _MOST_WORDS)
    if faults:
        raise Unscored(
            f"the simulated caller broke its role: it {faults[0]}: {text.strip()!r:.200}"
        )
    return steps
