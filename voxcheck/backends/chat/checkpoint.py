"""What can be told about a transformers checkpoint from its small files, without loading it."""

import json
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from voxcheck.backends.chat.limits import DEAF, Limits, family_limits, family_window
from voxcheck.backends.chat.wire import count, dig
from voxcheck.backends.weights import content_digest
from voxcheck.core.errors import Fatal, needs_extra

_AUDIO_KEYS = ("audio_config", "audio_processor", "audio_token_id", "audio_token_index")
_ONE_WINDOW = ("qwen2_audio", "qwen2_5_omni", "qwen2_5_omni_thinker")
"""The architectures whose feature extractor cuts a clip at its `chunk_length`, or at 30 s."""
_SPEECH_ADAPTER = "speech-lora"


@dataclass(frozen=True)
class Checkpoint:
    """A folder, or a repository on the Hugging Face hub."""

    source: Path | str
    revision: str | None = None

    @cached_property
    def identity(self) -> str:
        """A hash of a folder's content, or the commit of a repository."""
        if isinstance(self.source, Path):
            return content_digest(self.source)
        config = self._from_hub("config.json", self.revision)
        if config is None:
            raise self._not_a_model()
        return config.parent.name

    @property
    def location(self) -> dict[str, Any]:
        """Arguments for `from_pretrained` that load the very files that `identity` stands for."""
        pinned = {} if isinstance(self.source, Path) else {"revision": self.identity}
        return {"pretrained_model_name_or_path": str(self.source), **pinned}

    @cached_property
    def config(self) -> dict[str, Any]:
        if not (config := self._read("config.json")):
            raise self._not_a_model()
        return config

    @property
    def architecture(self) -> str:
        return str(self.config.get("model_type", ""))

    @cached_property
    def limits(self) -> Limits:
        config = self.config.get("thinker_config") or self.config
        # The first key decides: a deaf member of a family has a token for audio, but no encoder.
        if next((config[key] for key in _AUDIO_KEYS if key in config), None) is None:
            return DEAF
        family = family_limits(self.architecture)
        seconds = self.window or family.max_clip_seconds
        return replace(family, hears_audio=True, max_clip_seconds=seconds)

    @cached_property
    def window(self) -> float | None:
        """The seconds at which this checkpoint is known to cut a clip, whatever the user says."""
        if self.architecture not in _ONE_WINDOW:
            usual = family_window(self.architecture)
            return usual and (count(self._read("processor_config.json"), "max_audio_len") or usual)
        extractor = dig(self._read("processor_config.json"), "feature_extractor")
        return count(extractor or self._read("preprocessor_config.json"), "chunk_length") or 30

    @cached_property
    def adapter(self) -> str | None:
        """The subfolder of the LoRA weights without which Phi-4 barely understands speech."""
        # With its own code (`phi4mm`) it loads them itself, and a fine-tune may have merged them.
        if self.architecture != "phi4_multimodal":
            return None
        return _SPEECH_ADAPTER if self._read(f"{_SPEECH_ADAPTER}/adapter_config.json") else None

    def _read(self, name: str) -> dict[str, Any]:
        local = isinstance(self.source, Path)
        path = Path(self.source, name) if local else self._from_hub(name, self.identity)
        if path is None or not path.is_file():
            return {}
        try:
            return dict(json.loads(path.read_bytes()))
        except (ValueError, TypeError):
            raise Fatal(f"{path} is not a JSON object. Download the model again") from None

    def _from_hub(self, name: str, revision: str | None) -> Path | None:
        """None if the repository has no such file. One that is already here costs no request."""
        with needs_extra("local", "transformers:"):
            from huggingface_hub import hf_hub_download, try_to_load_from_cache
            from huggingface_hub.errors import RemoteEntryNotFoundError
        try:
            cached = try_to_load_from_cache(str(self.source), name, revision=revision)
            if cached is not None:
                return Path(cached) if isinstance(cached, str) else None
            return Path(hf_hub_download(str(self.source), name, revision=revision))
        except RemoteEntryNotFoundError:
            return None
        except Exception as error:
            raise Fatal(
                f"{self.source} is not a folder, and could not be downloaded "
                f"({type(error).__name__}). Check the name, the network and any licence to accept"
            ) from None

    def _not_a_model(self) -> Fatal:
        return Fatal(f"{self.source} has no config.json. Name a model in transformers' format")
