"""Which fields a key covers. They are written out, so that a new field empties nobody's store."""

import inspect
from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from typing import Any

from pydantic import BaseModel

_ALWAYS = {
    "Case": "id turns reference group role must_pass tags call",
    "Turn": "role text audio start end brief",
    "Call": "audio agent_channel caller_channel agent caller offset text",
    "Message": "role parts",
    "Quote": "label content",
    "Request": "",
    "Speak": "case turn",
    "Respond": "case",
    "Assess": "case",
    "Transcribe": "clip language",
    "Embed": "clip",
    "Appraise": "clip",
    "Align": "clip text",
    "EmbedTexts": "texts",
    "Chat": "messages schema spoken",
    "Backend": "name version",
    "ChatModel": "system_role",
    "Service": "temperature seed max_tokens voice style",
    "OpenAI": "audio_part structured reasoning_effort speed extra_body",
    "Gemini": "vertex location structured thinking_level thinking_budget safety_settings",
    "Transformers": "revision dtype max_tokens template_options trust_remote_code",
    "Cascade": "transcriber model synthesiser language",
    "Piper": "noise_scale noise_w_scale length_scale speaker_id sentence_silence",
    "Whisper": "language full_window",
    "CTC": "dtype",
}
"""Format 1 of the store. Do not add to it: any other field of ours joins a key when it is not at
its default, so that default must keep the behaviour that there was before the field."""


def keyed(kind: type, values: Mapping[str, Any]) -> dict[str, Any]:
    """Those of an object's fields that its key covers."""
    defaults = _optional(kind)
    return {k: v for k, v in values.items() if k not in defaults or v != defaults[k]}


@cache
def _optional(kind: Any) -> dict[str, Any]:
    """The default of each field that counts only when set. A user's own fields always count."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("voxcheck.")]
    if not any(base.__name__ in _ALWAYS for base in ours):
        return {}
    always = {name for base in ours for name in _ALWAYS.get(base.__name__, "").split()}
    always.update(*(inspect.get_annotations(base) for base in kind.__mro__ if base not in ours))
    if issubclass(kind, BaseModel):
        declared = kind.model_fields.items()
        defaults = {name: each.get_default(call_default_factory=True) for name, each in declared}
    else:
        defaults = {
            each.name: each.default_factory() if callable(each.default_factory) else each.default
            for each in fields(kind)
        }
    return {name: default for name, default in defaults.items() if name not in always}
