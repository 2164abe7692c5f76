"""A rubric as its YAML file states it: the sheet that one request to a judge fills in."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints, field_validator, model_validator

from voxcheck.core.errors import InputError, blamed, unknown
from voxcheck.core.settings import Settings
from voxcheck.readers.suites import Place
from voxcheck.readers.yaml_file import read_yaml
from voxcheck.tasks.shared.agreement.scale import Scale

Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]

_BUILT_IN = Path(__file__).with_name("rubrics")


class Dimension(Settings):
    question: Words
    """What the judge or the rater is asked."""
    anchors: dict[int, Words] = Field(default_factory=dict)
    """What some points of the scale mean."""
    scale: tuple[int, int] = (1, 5)
    """The lowest and the highest score that a judge gives. Higher is better."""
    mapped_to: tuple[int, int] | None = None
    """Another scale to report and gate on, such as the one that your raters use."""
    answer: Literal["score", "rating", "entities"] = "score"
    """Which of the paper's three answer shapes a prompted judge fills in."""
    report_only: bool = False
    """If true, a low score on this dimension does not fail a case."""

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        for low, high in filter(None, [self.scale, self.mapped_to]):
            if low >= high:
                raise ValueError(f"[{low}, {high}] is no scale. Write [lowest, highest]")
        if outside := [point for point in self.anchors if point not in self.given]:
            raise ValueError(
                f"the anchor {outside[0]} is not on the scale {self.given}. Set `scale`"
            )
        return self

    @property
    def given(self) -> Scale:
        """The scale that a judge answers on."""
        return Scale(*self.scale)

    @property
    def reported(self) -> Scale:
        return Scale(*self.mapped_to or self.scale)

    @property
    def help(self) -> str:
        """The question and its anchors, for a person who rates."""
        points = ((self.given.onto(self.reported, p), w) for p, w in sorted(self.anchors.items()))
        return " ".join([self.question, *(f"{point:g}: {words}" for point, words in points)])


class Sheet(Settings):
    about: str = ""
    """What a prompted judge should attend to."""
    dimensions: dict[str, Dimension] = Field(min_length=1)
    """Each dimension by its name."""

    @field_validator("dimensions", mode="before")
    @classmethod
    def _read_each(cls, dimensions: Any) -> Any:
        if not isinstance(dimensions, Mapping):
            raise ValueError("write it as {NAME: {question: ..., anchors: {1: ..., 5: ...}}}")
        read, problems = {}, list[str]()
        for name, dimension in dimensions.items():
            if not re.fullmatch(r"[a-z][a-z0-9_]*", str(name)):
                problems.append(f"{name!r} cannot name a metric. Use a to z, digits and _")
            try:
                read[name] = Dimension.parse(dimension)
            except InputError as error:
                problems += error.at(name).problems
        if problems:
            raise InputError(*problems)
        return read


def read_sheet(source: object, folder: Path) -> Sheet:
    """A built-in rubric by its name, a file, or a rubric that is written out."""
    if not isinstance(source, str | Path):
        return Sheet.parse(source)
    built_in = {file.stem: file for file in _BUILT_IN.glob("*.yaml")}
    file = built_in.get(str(source)) or folder / Path(source).expanduser()
    if str(source).isidentifier() and not file.exists():
        raise InputError(unknown("rubric", source, built_in))
    content = read_yaml(file)
    with blamed(Place(file)):
        return Sheet.parse(content)
