"""YAML as plain data that remembers its line numbers.

PyYAML's own loaders let a repeated key replace the first, and read `007` as 7, `no` as false and
`3:30` as 210. So its parser is used, and the values are built here.
"""

import re
from collections import Counter
from pathlib import Path
from typing import Any

import yaml

from voxcheck.core.errors import InputError
from voxcheck.core.suite import MOST_ROWS
from voxcheck.readers.text import read_text, shown, too_many_rows, unfenced

AS_TYPED = frozenset({"id", "text", "group", "role", "version", "dialogue", "item", "baseline"})
"""The keys whose values are names or words, even when they look like numbers."""
_MOST_MEGABYTES = 16
_MOST_DEPTH = 50
_MOST_REPEATED = 1_000_000
"""How many values all of a file's aliases may stand for."""
_STANDARD_TAG = "tag:yaml.org,2002:"
_ENTRY = re.compile(r"^ *- |\Z", re.M)
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class Located(dict[str, Any]):
    """A mapping that knows the line on which it, and each of its keys, stands."""

    def __init__(self, line: int) -> None:
        super().__init__()
        self.line = line
        self.lines: dict[str, int] = {}


def read_yaml(path: Path, encoding: str | None = None) -> Any:
    text = unfenced(read_text(path, _MOST_MEGABYTES, encoding))
    if text.count("- ") > MOST_ROWS and max(Counter(_ENTRY.findall(text)).values()) > MOST_ROWS:
        raise too_many_rows(shown(path))
    return parse_yaml(text, shown(path))


def parse_yaml(text: str, name: str) -> Any:
    try:
        _check_size(text)
        root, builder = yaml.compose(text, Loader=_LOADER), _Builder()
        content = None if root is None else builder.build(root, 0, as_typed=False)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        line = f":{mark.line + 1}" if mark else ""
        cause = ", ".join(filter(None, [error.context, error.problem]))
        advice = "" if isinstance(error, _Refusal) else f". {_advice(text, error)}"
        raise InputError(f"{name}{line}: {cause}{advice}") from None
    except yaml.YAMLError as error:
        raise InputError(f"{name}: not valid YAML: {error}") from None
    if builder.problems:
        raise InputError(*(f"{name}:{line}: {cause}" for line, cause in sorted(builder.problems)))
    return content


def _advice(text: str, error: yaml.MarkedYAMLError) -> str:
    line = text.split("\n")[error.problem_mark.line :][:1] if error.problem_mark else []
    if line and re.match(" *[\t\u00a0]", line[0]):
        return "Indent with plain spaces, not tabs"
    if "escape" in str(error.problem) or "hexdecimal" in str(error.problem):
        return "Write a Windows path with / or in single quotes"
    return "Check the indentation and the quotes"


class _Refusal(yaml.MarkedYAMLError):
    def __init__(self, mark: Any, problem: str) -> None:
        super().__init__(problem=problem, problem_mark=mark)


def _check_size(text: str) -> None:
    """Nothing is built yet: the C composer recurses without a limit, and aliases multiply."""
    values = repeated = 0
    sizes: dict[str | None, int] = {}
    within: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, Loader=_LOADER):
        if isinstance(event, yaml.AliasEvent):
            size = sizes.get(event.anchor, 1)
            values, repeated = values + size, repeated + size
        elif isinstance(event, yaml.CollectionStartEvent):
            within.append((event.anchor, values))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = within.pop()
            sizes[anchor] = values - before
        values += 1
        if len(within) > _MOST_DEPTH:
            raise _Refusal(event.start_mark, f"nested over {_MOST_DEPTH} deep. Flatten it")
        if repeated > _MOST_REPEATED:
            raise _Refusal(
                event.start_mark,
                f"its aliases expand too far, to over {_MOST_REPEATED:,} values. Use fewer",
            )


class _Builder:
    def __init__(self) -> None:
        self.problems: set[tuple[int, str]] = set()

    def _note(self, node: yaml.Node, problem: str) -> None:
        self.problems.add((node.start_mark.line + 1, problem))

    def build(self, node: yaml.Node, depth: int, *, as_typed: bool) -> Any:
        if depth > _MOST_DEPTH:
            raise _Refusal(node.start_mark, "its aliases expand too far. Write the values out")
        if node.tag.removeprefix(_STANDARD_TAG) not in ("str", "seq", "map"):
            self._note(node, f"the tag {node.tag} is not read. Use a plain value")
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, depth)
        if isinstance(node, yaml.SequenceNode):
            return [self.build(item, depth + 1, as_typed=as_typed) for item in node.value]
        return node.value if getattr(node, "style", None) else _plain(node.value, as_typed)

    def _mapping(self, node: yaml.MappingNode, depth: int) -> Located:
        mapping, merged = Located(node.start_mark.line + 1), []
        for key_node, value_node in node.value:
            key, mark = key_node.value, key_node.start_mark
            if not isinstance(key, str):
                self._note(key_node, "a key must be a plain name. Check the brackets")
                continue
            if key in mapping:
                first = mapping.lines[key]
                self._note(key_node, f"duplicate key {key!r}, first on line {first}. Rename one")
            value = self.build(value_node, depth + 1, as_typed=key in AS_TYPED)
            if key == "<<":
                merged += value if isinstance(value, list) else [value]
            else:
                mapping[key], mapping.lines[key] = value, mark.line + 1
        for other in merged:
            if not isinstance(other, Located):
                raise _Refusal(node.start_mark, "<< must name a mapping")
            for key in (key for key in other if key not in mapping):
                mapping[key], mapping.lines[key] = other[key], other.lines[key]
        return mapping


def _plain(text: str, as_typed: bool) -> Any:
    if text in ("", "~", "null", "Null", "NULL"):
        return None
    if as_typed:
        return text
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    if re.fullmatch(r"-?(0|[1-9][0-9]{0,30})", text):
        return int(text)
    if re.fullmatch(r"-?((0|[1-9][0-9]*)?\.[0-9]+([eE][-+]?[0-9]+)?|[0-9][eE]-[0-9]+)", text):
        return float(text)
    return text
