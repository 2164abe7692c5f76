"""JSON that is safe within a page."""

from collections.abc import Iterable
from typing import Any

from pydantic_core import to_json

_LONGEST_TEXT = 20_000
_EMPTY: tuple[Any, ...] = (None, "", [], {})


def embedded(data: Any) -> str:
    """With no `<` in it, nothing that a user wrote can end the element that holds it."""
    return to_json(data, ensure_ascii=True, inf_nan_mode="null").decode().replace("<", "\\u003c")


def array(embedded_items: Iterable[str]) -> str:
    return f"[{','.join(embedded_items)}]"


def present(values: dict[str, Any]) -> dict[str, Any]:
    return {k: value for k, value in values.items() if value is not False and value not in _EMPTY}


def clipped(data: Any) -> Any:
    if isinstance(data, dict):
        return {name: clipped(value) for name, value in data.items()}
    if isinstance(data, list):
        return [clipped(each) for each in data]
    if isinstance(data, str) and len(data) > _LONGEST_TEXT:
        return f"{data[:_LONGEST_TEXT]} [cut; cases.jsonl has it all]"
    return float(f"{data:.6g}") if isinstance(data, float) and abs(data) < 1e5 else data
