"""The shape of a judge's answer, and what each thing that a reply says means for it."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, Union, get_args, get_origin

from pydantic import BaseModel, ConfigDict
from pydantic.fields import FieldInfo

from voxcheck.tasks.prompting.text import Pairs

Place = tuple[str, ...]
"""A field, by the names that lead to it."""

ANSWER_KEY = re.compile(
    r"(final|overall|my|the)?(answer|verdict|result|label|score|rating|decision|judge?ment|"
    r"classification|conclusion|prediction|assessment)"
)
_WRAPPERS = ("evaluation", "response", "output", "data", "dimensions")
_REASON_KEYS = ("reason", "reasoning", "explanation", "rationale", "justification", "analysis")
_NUMBER = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+))(?:\s*(?:/|out of)\s*(\d+\.?\d*))?")
_MARKS = " \n*_`\"'!"
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


class Answer(BaseModel):
    """Subclass it with a field for each thing to ask. A `Literal` or a range is enforced.

    Put `reason: str = ""` first, so that a model explains before it decides. Text that has a
    default is commentary: a reply may leave it out, or give it twice in different words.
    """

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, use_attribute_docstrings=True)

    poles: ClassVar[tuple[str, str] | None] = None
    """Patterns for the words that mean the low and the high end of its scale, such as
    `("unsafe", "safe")`. A reply whose label contradicts its number is then unreadable."""

    @classmethod
    def restate(cls, key: str, value: Any) -> Iterator[tuple[str, Any]]:
        """The fields and values that a reply means by `key: value`. Override it for synonyms.

        `key` has only lower-case letters and digits. A value with no key comes under "answer".
        """
        fields = {bare(name): name for name in cls.model_fields}
        if key in fields:
            yield fields[key], value
        elif key in _REASON_KEYS and "reason" in fields:
            yield "reason", value
        elif main := cls.main_field():
            if ANSWER_KEY.fullmatch(key) or (key.endswith("score") and key[:-5] == bare(main)):
                yield main, value
        elif key.endswith("score") and key[:-5] in fields:
            yield fields[key[:-5]], value

    @classmethod
    def main_field(cls) -> str | None:
        """The field that a bare value answers: the only required one, if there is just one."""
        required = [name for name, field in cls.model_fields.items() if field.is_required()]
        return required[0] if len(required) == 1 else None

    @classmethod
    @cache
    def schema_to_ask(cls) -> dict[str, Any]:
        """Its JSON Schema, in the strict form that services can enforce."""
        schema = cls.model_json_schema()
        strict: dict[str, Any] = _strict(schema, schema.get("$defs", {}))
        return strict


@dataclass(frozen=True)
class Claim:
    """One value that a reply gives for one field."""

    place: Place
    value: Any
    commentary: bool = False
    understood: bool = True
    """Whether the value is of the field's kind, even if it is outside its range."""
    words: str = ""
    """The prose that it was read from, if it was not JSON."""
    line: str = ""
    """The whole line that those words stand in."""


def bare(name: str) -> str:
    """A key or a label without its case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


def unmarked(text: str) -> str:
    """A value in lower case, without the emphasis, quotes or full stop around it."""
    return text.strip(f"{_MARKS}.").casefold()


def truth(value: Any) -> bool | None:
    """What a value says as yes or no; None if it says neither."""
    return _TRUTHS.get(unmarked(str(value)))


def claims(shape: type[Answer], key: str, value: Any) -> Iterator[Claim]:
    """What `key: value` says about the fields of `shape`."""
    meant = list(shape.restate(bare(key), value))
    if isinstance(value, Pairs) and not any(_holds_objects(shape, name) for name, _ in meant):
        # A wrapper, as in {"result": {...}}, or a value with its reason, as in {"x": {"score": 4}}.
        wraps = ANSWER_KEY.fullmatch(bare(key).removesuffix("s")) or bare(key) in _WRAPPERS
        for inner, each in value:
            if wraps and bare(inner) != "value":
                yield from claims(shape, inner, each)
            elif meant and (bare(inner) == "value" or ANSWER_KEY.fullmatch(bare(inner))):
                yield from claims(shape, key, each)
        return
    for name, each in meant:
        field = shape.model_fields[name]
        kind = plain_type(field.annotation)
        if isinstance(kind, type) and issubclass(kind, Answer) and each is not None:
            for pair in each if isinstance(each, Pairs) else [("answer", each)]:
                for claim in claims(kind, *pair):
                    yield replace(claim, place=(name, *claim.place))
        elif kind is str and not field.is_required():
            yield Claim((name,), each if isinstance(each, str) else "", commentary=True)
        else:
            try:
                yield Claim((name,), _conform(each, field.annotation, field))
            except ValueError:
                yield Claim((name,), _data(each), understood=False)


def choices(shape: type[Answer]) -> tuple[str, ...]:
    """The words that its main field can take."""
    main = shape.main_field()
    kind = plain_type(shape.model_fields[main].annotation) if main else None
    options = get_args(kind) if get_origin(kind) is Literal else ()
    return tuple(option for option in options if isinstance(option, str))


def assemble(said: list[Claim]) -> dict[str, Any]:
    """The claims as one answer's data, or a ValueError if they do not make one."""
    data: dict[str, Any] = {}
    for claim in said:
        *outer, name = claim.place
        where = ".".join(claim.place)
        if not claim.understood:
            raise ValueError(f"{claim.value!r:.60} is not a possible {where}")
        level = data
        for step in outer:
            level = level.setdefault(step, {})
            if level is None:
                raise ValueError(f"it gives conflicting answers for {step}")
        if level.setdefault(name, claim.value) != claim.value and not claim.commentary:
            raise ValueError(
                f"it gives conflicting answers for {where}: "
                f"{level[name]!r:.40} and {claim.value!r:.40}"
            )
    return data


def _conform(value: Any, annotation: Any, field: FieldInfo) -> Any:
    """A value in its field's own type, or a ValueError. `true` is never 1, nor 1 `true`."""
    kind = plain_type(annotation)
    word = unmarked(value) if isinstance(value, str) else None
    nothing = value is None or word in ("null", "none", "n/a")
    if (
        nothing
        and NoneType in get_args(annotation)
        and str(word) not in map(_spaced, get_args(kind))
    ):
        return None
    if get_origin(kind) is Literal:
        for option in get_args(kind):
            if not isinstance(value, bool) and _spaced(word or value) == _spaced(option):
                return option
    elif get_origin(kind) is list:
        if isinstance(value, str):
            value = [item for item in re.split(r"[][,;>]|\band\b", value) if item.strip()]
        items = value if isinstance(value, list) else [value]
        return [_conform(item, get_args(kind)[0], FieldInfo()) for item in items]
    elif kind is bool:
        if (known := truth(value)) is not None:
            return known
    elif kind in (int, float):
        if (number := _number(value, field)) is not None:
            return number
    elif isinstance(kind, type) and issubclass(kind, Answer):
        pairs = value if isinstance(value, Pairs) else [("answer", value)]
        return assemble([claim for pair in pairs for claim in claims(kind, *pair)])
    else:
        return _data(value)
    raise ValueError(value)


def _number(value: Any, field: FieldInfo) -> float | None:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    text = value.strip(_MARKS).removesuffix(".") if isinstance(value, str) else ""
    if not (found := _NUMBER.fullmatch(text)):
        return None
    top = next((limit.le for limit in field.metadata if hasattr(limit, "le")), math.nan)
    # 4/5 is 4 on a scale that ends at 5, but 4/10 is an answer to another question.
    if found[2] and float(found[2]) != top:
        return None
    number = float(found[1])
    return int(number) if number.is_integer() else number


def _spaced(value: Any) -> str:
    return re.sub(r"(?<=\w)[\s_-]+(?=\w)", " ", str(value).casefold())


def plain_type(annotation: Any) -> Any:
    """A type without its `| None` and its constraints."""
    if get_origin(annotation) is Annotated:
        return plain_type(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        others = [each for each in get_args(annotation) if each is not NoneType]
        return plain_type(others[0]) if len(others) == 1 else annotation
    return annotation


def _holds_objects(shape: type[Answer], name: str) -> bool:
    kind = plain_type(shape.model_fields[name].annotation)
    kind = get_origin(kind) or kind
    return isinstance(kind, type) and issubclass(kind, BaseModel | dict)


def _data(value: Any) -> Any:
    if isinstance(value, Pairs):
        return {key: _data(each) for key, each in value}
    return [_data(each) for each in value] if isinstance(value, list) else value


def _strict(node: Any, definitions: dict[str, Any]) -> Any:
    if isinstance(node, list):
        return [_strict(each, definitions) for each in node]
    if not isinstance(node, dict):
        return node
    node = {**definitions.get(node.get("$ref", "").rpartition("/")[2], {}), **node}
    dropped = ("title", "default", "$defs", "$ref", "properties")
    strict = {key: _strict(each, definitions) for key, each in node.items() if key not in dropped}
    if "properties" in node:
        fields = {name: _strict(each, definitions) for name, each in node["properties"].items()}
        strict.pop("description", None)  # a class's docstring is for programmers
        strict |= {"properties": fields, "required": list(fields), "additionalProperties": False}
    return strict
