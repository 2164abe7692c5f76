"""Files of records (tables, JSON Lines, JSON, YAML) as rows that know where they came from."""

import json
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from voxcheck.core.errors import InputError
from voxcheck.core.suite import MOST_ROWS
from voxcheck.readers.tables import Row, delimited_rows, split_lines
from voxcheck.readers.text import decode_text, read_bytes, read_text, shown, too_many_rows, unfenced
from voxcheck.readers.workbook import workbook_rows
from voxcheck.readers.yaml_file import AS_TYPED, Located, read_yaml

__all__ = ["ENDINGS", "Row", "ending", "numbered_lines", "read_rows"]

_TABLES = (".csv", ".tsv", ".tab", ".psv", ".txt", ".xlsx", ".xlsm")
_JSON, _YAML = (".jsonl", ".ndjson", ".json"), (".yaml", ".yml")
ENDINGS = (*_TABLES, *_JSON, *_YAML)
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_rows(
    path: Path, known: Collection[str], sheet: str | None = None, text_encoding: str | None = None
) -> list[Row]:
    """Every record of a file. A table's header is the first line that names a `known` column."""
    name = shown(path)
    if ending(path) in _YAML:
        return _listed(name, read_yaml(path, text_encoding))
    if ending(path) in _JSON:
        return list(_json_rows(name, unfenced(read_text(path, encoding=text_encoding))))
    data = read_bytes(path)
    if ending(path) not in _TABLES:
        raise InputError(
            f"{name} is not a kind of list that is read. Save it as .csv, .xlsx, .jsonl or .yaml"
        )
    if data.startswith(_OLD_OFFICE):
        raise InputError(f"{name} has a password, or Excel's old format. Save it as plain .xlsx")
    if data.startswith(_ZIP):
        return workbook_rows(name, data, known, sheet)
    text = unfenced(decode_text(data, name, text_encoding))
    return delimited_rows(name, text, known, "," if ending(path) == ".csv" else "\t")


def ending(path: Path) -> str:
    """`.jsonl` for `Cuts.JSONL.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def numbered_lines(name: str, text: str) -> Iterator[tuple[str, str]]:
    """Each line that is not blank, with its place."""
    for number, line in enumerate(split_lines(name, text), 1):
        if line.strip():
            yield f"{name}:{number}", line.strip()


def _listed(name: str, records: Any) -> list[Row]:
    if records is not None and not isinstance(records, list):
        raise InputError(f"{name}: expected a list with one mapping for each row")
    if len(records or []) > MOST_ROWS:
        raise too_many_rows(name)
    return [
        (f"{name}:{row.line}" if isinstance(row, Located) else f"{name}, entry {number}", row)
        for number, row in enumerate(records or [], 1)
    ]


def _json_rows(name: str, text: str) -> Iterator[Row]:
    if text.lstrip().startswith("["):
        if text.count("{") > MOST_ROWS and _length(text) > MOST_ROWS:
            raise too_many_rows(name)
        records = _parse_json(text)
        if isinstance(records, InputError):
            raise records.at(name)
        yield from _listed(name, records)
    elif text.lstrip().partition("\n")[0].strip() == "{":
        raise InputError(
            f"{name}:1: an object spreads over several lines. Write one whole object on each "
            "line, or put them all in a list"
        )
    else:
        yield from ((place, _parse_json(line)) for place, line in numbered_lines(name, text))


def _length(array: str) -> int:
    """Counted without building its objects, which is most of the work."""
    try:
        return len(json.loads(array, object_pairs_hook=len))
    except (ValueError, RecursionError):  # reading it will say why
        return 0


def _parse_json(text: str) -> Any:
    try:
        # Python writes a missing number as NaN, so it is read as one that is missing.
        parsed = json.loads(text, object_pairs_hook=_without_repeats, parse_constant=lambda _: None)
        if "\\ud" in text.lower():
            json.dumps(parsed, ensure_ascii=False).encode()
        rows = parsed if isinstance(parsed, list) else [parsed]
        if any(isinstance(row, dict) and _fractional_names(row) for row in rows):
            spelt = json.loads(text, parse_float=str)
            for row, typed in zip(rows, spelt if isinstance(spelt, list) else [spelt], strict=True):
                if isinstance(row, dict):
                    row.update({key: typed[key] for key in _fractional_names(row)})
    except InputError as error:
        return error
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text else ""
        return InputError(
            f"not valid JSON at {line}column {error.colno}: {error.msg}. "
            "Write one whole object on each line"
        )
    except UnicodeEncodeError:
        return InputError("it holds half of a \\u surrogate pair, which is no character. Remove it")
    except (RecursionError, ValueError):
        return InputError("the JSON is nested too deeply or holds too long a number. Simplify it")
    return parsed


def _fractional_names(row: dict[str, Any]) -> list[str]:
    """The keys of names such as 1.10 or 1e3, which must not be read as numbers."""
    return [key for key in AS_TYPED if isinstance(row.get(key), float)]


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        repeated = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise InputError(f"duplicate key {repeated!r}. Remove one")
    return mapping
