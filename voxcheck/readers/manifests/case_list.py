"""What a suite can say of its case list."""

from typing import Any, Literal, Self

from pydantic import ConfigDict, Field, field_validator, model_validator

from voxcheck.audio.containers.raw import Raw
from voxcheck.core.case import column_name
from voxcheck.core.settings import Settings

Layout = Literal[
    "table",
    "folder",
    "nemo",
    "lhotse",
    "audiofolder",
    "seed-tts-eval",
    "ljspeech",
    "filelist",
    "kaldi",
    "voxsafebench",
]


class CaseList(Settings):
    """A case list's path, with how to read it."""

    model_config = ConfigDict(use_attribute_docstrings=True)

    path: str
    """A file or a folder."""
    layout: Layout | None = None
    """The list's format. Default: detected from its name and its first row."""
    columns: dict[str, str | None] | list[str] = Field(default_factory=dict)
    """Each of voxcheck's columns with your heading, a pattern such as "wavs/{id}.wav", or null.
    For a list with no header row, the names of its fields in order, such as [id, speaker, text]."""
    text_encoding: str | None = None
    """The encoding of its text files, such as cp1251. Default: detected."""
    sheet: str | None = None
    """Which sheet to read, if the list is a workbook."""
    root: str | None = None
    """The folder that audio paths are relative to. Default: the list's own folder."""
    sample_rate: int | None = None
    """The sample rate in Hz, for raw audio that has no header."""
    encoding: str | None = None
    """The sample format of raw audio: pcm16, mulaw, alaw, pcm8, pcm24, pcm32, float32 or gsm."""
    channels: int | None = None
    """The number of channels in raw audio. Default: 1."""

    @property
    def field_names(self) -> list[str]:
        return list(map(column_name, self.columns)) if isinstance(self.columns, list) else []

    @property
    def mapping(self) -> dict[str, str | None]:
        return self.columns if isinstance(self.columns, dict) else {}

    @field_validator("path", "root", mode="before")
    @classmethod
    def _read_path(cls, path: Any) -> Any:
        return path.__fspath__() if hasattr(path, "__fspath__") else path

    @model_validator(mode="after")
    def _describes_audio(self) -> Self:
        Raw.stated(self.sample_rate or 8000, self.encoding or "pcm16", self.channels or 1)
        return self
