"""Tables as people save them: any delimiter, a title above the header, decimal commas."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from voxcheck.core.case import column_name
from voxcheck.core.errors import InputError
from voxcheck.core.suite import MOST_ROWS
from voxcheck.readers.text import too_many_rows
from voxcheck.readers.yaml_file import AS_TYPED

Row = tuple[str, Any]
"""A place such as `cases.csv:12`, and what stands there: a mapping, or else an InputError."""
Cells = Sequence[str] | InputError

MOST_TITLE_ROWS = 50
_DELIMITERS = ",;\t|"
_UNQUOTED = "\t|"
"""Lists with these have no quoting: a quote in one is the text's own."""
_INVISIBLE = "\u200b\u200e\u200f\u2060"
_NUMBER = re.compile(r"[-+]?(\d+)(?:([.,])(\d+))?(?:[eE][-+]?\d+)?\s*%?")
_MOST_TURNS = 30
_TOTALS = ("total", "totals", "grand total", "sum", "average", "mean")
_LISTS_AND_WORDS = frozenset({"inconsistent", "ranking", "spoken", "entities", "reply"})


class NoHeader(InputError):
    """No row of the table names a column that was sought."""


def split_lines(name: str, text: str, headers: int = 0) -> list[str]:
    """They are counted first, since that costs nothing beside reading them."""
    if (text := text.rstrip("\n")).count("\n") >= MOST_ROWS + headers:
        raise too_many_rows(name)
    return text.split("\n")


def delimited_rows(name: str, text: str, known: Collection[str], usual: str = ",") -> list[Row]:
    """`usual` is the delimiter of a table with one column, whose header shows none."""
    if not text.strip():
        return []
    lines = split_lines(name, text, MOST_TITLE_ROWS)
    readings = [
        (i, d) for i, line in enumerate(lines[:MOST_TITLE_ROWS]) for d in _delimiters(line) or usual
    ]
    found = find_header([_split(lines[i][:100_000], d) for i, d in readings], known)
    if found is None:
        raise no_header(name, known)
    start, delimiter = readings[found]
    if len(lines) - start - 1 > MOST_ROWS:
        raise too_many_rows(name)
    return table_rows(name, records(lines, start, delimiter), delimiter)


def find_header(rows: Sequence[Sequence[str]], known: Collection[str]) -> int | None:
    """The first row with a known heading. A title may be one too, so one with company wins."""
    named = [i for i, row in enumerate(rows) if any(_heading(cell) in known for cell in row)]
    wide = [i for i in named if sum(bool(cell.strip()) for cell in rows[i]) > 1]
    return next(iter(wide or named), None)


def no_header(name: str, known: Collection[str]) -> NoHeader:
    return NoHeader(f"{name}:1: no header row. Add one with a column named {' or '.join(known)}")


def table_rows(name: str, records: Iterable[tuple[int, Cells]], delimiter: str = "") -> list[Row]:
    """From numbered rows of cells, of which the first is the header."""
    header: list[str] = []
    rows: list[Row] = []
    for number, cells in records:
        place = f"{name}:{number}"
        if isinstance(cells, InputError):
            if not header:
                raise cells.at(place)
            rows.append((place, cells))
        elif not header:
            header = [_heading(cell) for cell in cells]
            if repeated := [h for h, n in Counter(header).items() if h and n > 1]:
                raise InputError(
                    *(f"{place}: duplicate column {h!r}. Rename one" for h in repeated)
                )
        elif any(cells := [_stripped(cell) for cell in cells]) and not _is_header(cells, header):
            rows.append((place, _row(header, cells, delimiter)))
    if len(rows) > 2 and _is_total(rows[-1][1]):
        rows.pop()
    _read_decimal_commas([row for _, row in rows if isinstance(row, dict)], header, delimiter)
    return rows


def _heading(cell: str) -> str:
    return column_name(_stripped(cell))


def _stripped(cell: str) -> str:
    return cell.strip().strip(_INVISIBLE).strip()


def _is_header(cells: list[str], header: list[str]) -> bool:
    """Exports that were joined repeat it."""
    return len(cells) == len(header) > 1 and all(map(str.__eq__, map(_heading, cells), header))


def _is_total(row: Any) -> bool:
    """A word such as "Total", and otherwise only numbers."""
    first, *rest = row.values() if isinstance(row, dict) and row else [""]
    return first.lower().rstrip(":") in _TOTALS and bool(rest) and all(map(_NUMBER.fullmatch, rest))


def _row(header: list[str], cells: list[str], delimiter: str) -> Any:
    if delimiter and any(cells[len(header) :]):
        return InputError(
            f"{len(cells)} cells under {len(header)} headings. "
            + ("Remove the extra" if delimiter in _UNQUOTED else "Quote any cell that holds")
            + f" {delimiter!r}"
        )
    if delimiter and any(
        "\n" in c and c.count(delimiter) >= len(header) > len(cells) for c in cells
    ):
        return InputError("a quote opens here and swallows the next rows. Close it")
    return {heading: cell for heading, cell in zip(header, cells, strict=False) if heading and cell}


def _delimiters(line: str) -> list[str]:
    """Those that the line holds, the likeliest first."""
    bare = re.sub(r'"[^"]*"', "", line)
    return sorted(filter(bare.count, _DELIMITERS), key=bare.count, reverse=True)


def _split(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def records(lines: list[str], at: int, delimiter: str) -> Iterator[tuple[int, Cells]]:
    """The cells of each row from `lines[at]` on, with the number of its line."""
    if delimiter in _UNQUOTED and not _was_quoted(lines[at:], delimiter):
        return ((n, line.split(delimiter)) for n, line in enumerate(lines[at:], at + 1))
    return _quoted_records(lines, at, delimiter)


def _was_quoted(lines: list[str], delimiter: str) -> bool:
    """Whether a spreadsheet put these quotes around cells, as Excel does even between tabs.

    It closes each one, and its rows are all as wide as the header. Two stray quotes, on the other
    hand, enclose a row's worth of delimiters or leave a row short.
    """
    if lines[0].lstrip().startswith('"'):
        return True
    width, done = lines[0].count(delimiter) + 1, 0
    reader = _reader(lines, 0, delimiter)
    try:
        for cells in reader:
            joins = reader.line_num > done + 1 or any(delimiter in cell for cell in cells)
            swallows = any("\n" in cell and cell.count(delimiter) >= width - 1 for cell in cells)
            if swallows or (joins and len(cells) != width):
                return False
            done = reader.line_num
    except csv.Error:
        return False
    return True


def _reader(lines: list[str], at: int, delimiter: str) -> Any:
    rest = (f"{lines[i]}\n" for i in range(at, len(lines)))
    return csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)


def _quoted_records(lines: list[str], at: int, delimiter: str) -> Iterator[tuple[int, Cells]]:
    """A stray quote spoils only its own line, so that the problems after it are found too."""
    while at < len(lines):
        reader, first = _reader(lines, at, delimiter), at
        try:
            for cells in reader:
                yield at + 1, cells
                at = first + reader.line_num
        except csv.Error:
            yield at + 1, _loosely(lines[at], delimiter)
            at += 1


def _loosely(line: str, delimiter: str) -> Cells:
    if len(line) > (most := csv.field_size_limit()):
        return InputError(f"a cell is over the limit of {most:,} characters. Use JSON Lines")
    if delimiter in _UNQUOTED:
        return line.split(delimiter)
    if line.count('"') % 2:
        return InputError("a quote opens here and is not closed. Close it")
    # As in `"Well," she said`, or with a space after the closing quote.
    cells = re.findall(rf'((?:"[^"]*"|[^"{delimiter}])*)(?:{delimiter}|$)', line)
    quoted = (re.fullmatch(r'\s*"((?:[^"]|"")*)"\s*', cell) for cell in cells)
    return [q[1].replace('""', '"') if q else cell for q, cell in zip(quoted, cells, strict=True)]


def _read_decimal_commas(rows: list[dict[str, str]], header: list[str], delimiter: str) -> None:
    """Give a point to each column of numbers in which some comma can only be a decimal one."""
    for column in set(header) - AS_TYPED - _LISTS_AND_WORDS:
        with_comma = [row for row in rows if "," in row.get(column, "")]
        numbers = [_NUMBER.fullmatch(row[column]) for row in with_comma]
        if all(numbers) and any(n and _is_decimal(n[1], n[3], delimiter) for n in numbers):
            for row in with_comma:
                row[column] = row[column].replace(",", ".")


def _is_decimal(whole: str, fraction: str, delimiter: str) -> bool:
    """`2,3` may list two turns, and `1,200` may be over a thousand."""
    if whole.startswith("0") or len(fraction) > 3 or len(whole) > 3:
        return True
    if len(fraction) == 3:
        return delimiter == ";"
    return fraction.startswith("0") or not int(whole) < int(fraction) <= _MOST_TURNS
