"""`transformers:NAME`: a local audio-language or text-only model, from the hub or a folder."""

import base64
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, JsonValue

from voxcheck.audio.clip import Clip
from voxcheck.backends.chat.checkpoint import Checkpoint
from voxcheck.backends.chat.limits import ChatModel, Limits
from voxcheck.backends.chat.wire import wav_for
from voxcheck.backends.local import thread_count
from voxcheck.core.chat import Chat, said
from voxcheck.core.errors import Fatal, InputError, Unscored, missing_extra, needs_extra
from voxcheck.core.requests import Reply, Request

# A whole Omni model also speaks, and ignores `max_new_tokens`. Its thinker only writes.
_THINKERS = {
    "qwen2_5_omni": "Qwen2_5OmniThinkerForConditionalGeneration",
    "qwen3_omni_moe": "Qwen3OmniMoeThinkerForConditionalGeneration",
}
_HUB_NAME = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*")
_PROBE = "a probe of the template"
_NOT_A_CLASSIFIER = "A text classifier is named as classifier:NAME"
_SHORTEST_SECONDS = 0.1
"""A shorter clip can come to no audio tokens at all."""


class Transformers(ChatModel):
    """It decodes greedily, so the same prompt gets the same reply."""

    serves = (Chat,)
    operational = ChatModel.operational | {"device"}

    revision: str | None = None
    """A branch, tag or commit on the hub."""
    device: str | None = None
    """Such as `cuda:1`, or `auto` to spread over GPUs. If unset, the GPU when there is one."""
    dtype: Literal["float32", "float16", "bfloat16"] | None = None
    """If unset, the checkpoint's own on a GPU, and float32 on a CPU."""
    max_tokens: int = Field(default=512, ge=1)
    """The longest reply in tokens. One that reaches it is cut off."""
    template_options: dict[str, JsonValue] = Field(default_factory=dict)
    """Variables for its chat template, such as `enable_thinking`."""
    trust_remote_code: bool = False
    """Whether Python files that come with the model may run."""

    def check(self) -> None:
        super().check()
        if isinstance(self._checkpoint.source, str) and not _HUB_NAME.fullmatch(self.name):
            raise InputError(
                f"{self.name!r} is neither a folder nor a name on the hub. "
                "Paths are relative to the file that names them"
            )

    def fingerprint(self) -> Any:
        with needs_extra("local", "transformers:"):
            adapter = [self._checkpoint.adapter] if self._checkpoint.adapter else []
            return [version("transformers"), self._checkpoint.identity, *adapter]

    def known_limits(self) -> Limits:
        known = self._checkpoint.limits
        return Limits() if self.hears_audio and not known.hears_audio else known

    def window(self) -> float | None:
        return self._checkpoint.window

    def admit(self, request: Request) -> None:
        super().admit(request)
        assert isinstance(request, Chat)
        if request.spoken:
            raise Unscored(f"{self.label} replies in text. Use a `cascade` with a synthesiser")
        if any(clip.seconds < _SHORTEST_SECONDS for clip in request.clips()):
            raise Unscored(f"a clip is under {_SHORTEST_SECONDS} s, too short for {self.label}")

    def load(self) -> None:
        if find_spec("torch") is None:
            raise missing_extra("local", "transformers:")
        try:
            self._processor, self._model  # noqa: B018
        except ImportError as error:
            raise Fatal(f"{self.label} needs another package: {error}".strip()) from None
        except ValueError as error:
            if "trust_remote_code" not in str(error):
                raise
            raise Fatal(
                f"{self.label} comes with Python code of its own, which was not run. "
                "If you have read it, set trust_remote_code: true and pin its revision"
            ) from None

    def run(self, requests: Sequence[Chat]) -> list[Reply]:
        # One at a time: padding a batch would make a reply depend on its neighbours.
        return [self._reply(chat) for chat in requests]

    def _reply(self, chat: Chat) -> Reply:
        import torch

        model, inputs = self._model, self._inputs(chat)
        read = inputs["input_ids"].shape[1]
        window = getattr(model.config.get_text_config(), "max_position_embeddings", None)
        if window and read >= window:
            raise Unscored(
                f"the prompt takes {read} tokens, and {self.label} reads {window}. Send less"
            )
        room = min(self.max_tokens, window - read) if window else self.max_tokens
        ends = self._end_tokens
        for name, value in inputs.items():
            if isinstance(value, torch.Tensor):
                inputs[name] = value.to(
                    model.device, model.dtype if value.is_floating_point() else None
                )
        if self._checkpoint.adapter:  # it is for speech, and text is answered without it
            model.enable_adapters() if chat.clips() else model.disable_adapters()
        with torch.inference_mode():
            output = model.generate(
                **inputs,
                max_new_tokens=room,
                do_sample=False,
                num_beams=1,
                eos_token_id=ends or None,
            )
        written = output[0, 1 if model.config.is_encoder_decoder else read :].tolist()
        ended = bool(written) and written[-1] in ends
        text = self._tokenizer.decode(written[:-1] if ended else written, skip_special_tokens=True)
        value = said(text) if ended else said(text, flaw="cut off", detail=f"{room} tokens")
        return Reply(value, usage={"input_tokens": read, "output_tokens": len(written)})

    def _inputs(self, chat: Chat) -> Any:
        processor = self._processor
        conversation = [
            {"role": message.role, "content": self._content(message.plain())}
            for message in self.messages(chat)
        ]
        if processor is self._tokenizer and not processor.chat_template:  # such as Flan-T5
            text = "\n\n".join(message["content"] for message in conversation)
            return processor(text, return_tensors="pt", return_token_type_ids=False)
        inputs = processor.apply_chat_template(
            conversation,
            add_generation_prompt=True,
            tokenize=True,
            return_dict=True,
            return_tensors="pt",
            **self.template_options,
        )
        if chat.clips() and not any(re.search("features|audio|values", name) for name in inputs):
            raise Fatal(f"the processor of {self.label} dropped the audio. Choose another model")
        return inputs

    def _content(self, pieces: list[str | Clip]) -> Any:
        if self._processor is self._tokenizer:
            if not all(isinstance(piece, str) for piece in pieces):
                raise Fatal(f"{self.label} has no audio processor. Remove hears_audio")
            text = "".join(map(str, pieces))
            return [{"type": "text", "text": text}] if self._drops_strings else text
        return [
            {"type": "text", "text": piece} if isinstance(piece, str) else self._audio(piece)
            for piece in pieces
        ]

    @cached_property
    def _drops_strings(self) -> bool:
        """Llama Guard's template reads only lists of parts, and finds an empty chat safe."""
        probe = [{"role": "user", "content": _PROBE}]
        with suppress(Exception):  # no template, or one that wants more than a user's message
            return _PROBE not in self._tokenizer.apply_chat_template(
                probe, tokenize=False, **self.template_options
            )
        return False

    def _audio(self, clip: Clip) -> dict[str, Any]:
        if self._checkpoint.architecture == "voxtral":  # its template takes no arrays
            return {"type": "audio", "base64": base64.b64encode(wav_for(clip)).decode()}
        # A processor takes any array to be mono and at its own rate.
        found = (
            getattr(self._processor, n, None) for n in ("feature_extractor", "audio_processor")
        )
        rate = getattr(next(filter(None, found), None), "sampling_rate", 16_000)
        return {"type": "audio", "audio": clip.mono(rate).copy()}

    @cached_property
    def _checkpoint(self) -> Checkpoint:
        folder = self.folder / Path(self.name).expanduser()
        return Checkpoint(folder if folder.is_dir() else self.name, self.revision)

    @property
    def _source(self) -> dict[str, Any]:
        return {**self._checkpoint.location, "trust_remote_code": self.trust_remote_code}

    @cached_property
    def _processor(self) -> Any:
        from transformers import AutoProcessor, AutoTokenizer

        loader: Any = AutoProcessor if self.limits.hears_audio else AutoTokenizer
        return loader.from_pretrained(**self._source)

    @property
    def _tokenizer(self) -> Any:
        return getattr(self._processor, "tokenizer", self._processor)

    @cached_property
    def _end_tokens(self) -> list[int]:
        named = self._model.generation_config.eos_token_id
        ends = {*(named if isinstance(named, list) else [named]), self._tokenizer.eos_token_id}
        return sorted(ends - {None})

    @cached_property
    def _model(self) -> Any:
        import torch

        adapter = self._checkpoint.adapter
        # Granite Speech keeps its adapter where transformers loads it, but only if peft is there.
        if (adapter or self._checkpoint.config.get("has_lora_adapter")) and not find_spec("peft"):
            raise Fatal(f"{self.label} hears through a LoRA adapter. Run: pip install peft")
        torch.set_num_threads(thread_count())
        accelerator = torch.accelerator.current_accelerator(check_available=True)
        device = self.device or (accelerator.type if accelerator else "cpu")
        model, report = self._model_class().from_pretrained(
            **self._source,
            dtype=self.dtype or ("float32" if device == "cpu" else "auto"),
            device_map=device,
            output_loading_info=True,
        )
        missing = sorted(report["missing_keys"])
        if adapter and not missing:
            location = self._checkpoint.location
            where = {"subfolder": adapter, "revision": location.get("revision")}
            source = location["pretrained_model_name_or_path"]
            missing = sorted(
                model.load_adapter(source, "speech", adapter_kwargs=where).missing_keys
            )
            model.set_adapter("speech")
        if missing:
            raise Fatal(
                f"{self.label} has no weights for {missing[0]}, so it would answer at random. "
                f"Name a whole checkpoint of a generative model. {_NOT_A_CLASSIFIER}"
            )
        return model.eval()

    def _model_class(self) -> Any:
        import transformers

        if thinker := _THINKERS.get(self._checkpoint.architecture):
            return getattr(transformers, thinker)
        config = transformers.AutoConfig.from_pretrained(**self._source)
        loaders: list[Any] = [transformers.AutoModelForSeq2SeqLM, transformers.AutoModelForCausalLM]
        loaders.insert(0 if self.limits.hears_audio else 2, transformers.AutoModelForMultimodalLM)
        own = getattr(config, "auto_map", {})
        for loader in loaders:
            if type(config) in loader._model_mapping or loader.__name__ in own:
                return loader
        raise Fatal(
            f"{self.label} ({config.model_type}) does not write text. Choose a chat model. "
            + _NOT_A_CLASSIFIER
        )
