"""Excel workbooks, with each cell as the text that a CSV file of it would hold."""

import io
import re
import warnings
import zipfile
from collections.abc import Collection, Iterator
from datetime import datetime, time
from itertools import islice
from typing import Any

from voxcheck.core.errors import InputError, unknown
from voxcheck.core.suite import MOST_ROWS
from voxcheck.readers.tables import (
    MOST_TITLE_ROWS,
    Cells,
    Row,
    find_header,
    no_header,
    table_rows,
)
from voxcheck.readers.text import MOST_MEGABYTES, too_many_rows

_MOST_COLUMNS = 1000
_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]+(\d{1,7})"')
_UNCOMPUTED = re.compile(
    rb'<c r="([A-Z]+)(\d+)"(?![^>]*t="str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)


def workbook_rows(name: str, data: bytes, known: Collection[str], sheet: str | None) -> list[Row]:
    """The rows of the named sheet, or else of the only one with a `known` heading."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(each.file_size for each in archive.infolist()) > MOST_MEGABYTES * 10**6:
                raise InputError(
                    f"{name} unpacks to over the limit of {MOST_MEGABYTES} MB. Split it"
                )
            # To open a book is to read all of its texts, so a lone sheet is measured first.
            if len(sheets := list(filter(_SHEET.fullmatch, archive.namelist()))) == 1:
                _check_length(name, archive.read(sheets[0]), MOST_TITLE_ROWS)
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            chosen, start = _choose(name, book.worksheets, known, sheet)
            # In the mode that spares memory, openpyxl tells of neither merged cells nor formulas.
            markup = archive.read(chosen._worksheet_path)
            _check_length(name, markup, start + 1)
            return table_rows(name, _records(chosen, start, markup))
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise InputError(
            f"{name} is damaged, or is no workbook ({error}). Save it again as .xlsx or .csv"
        ) from None


def _check_length(name: str, markup: bytes, headers: int) -> None:
    """Rows after the last value do not count: a style can reach to the sheet's end."""
    last_value = max(markup.rfind(b"</v>"), markup.rfind(b"</is>"), 0)
    if markup.count(b"<row", 0, last_value) - headers > MOST_ROWS:
        raise too_many_rows(name)


def _choose(
    name: str, sheets: list[Any], known: Collection[str], title: str | None
) -> tuple[Any, int]:
    if title is not None and title not in (titles := [sheet.title for sheet in sheets]):
        raise InputError(f"{name}: {unknown('sheet', title, titles)}")
    fitting = []
    for sheet in sheets:
        if sheet.title == title or (title is None and sheet.sheet_state == "visible"):
            top = list(islice(_cells(sheet), MOST_TITLE_ROWS))
            if (start := find_header(top, known)) is not None:
                fitting.append((sheet, start))
    if not fitting:
        raise no_header(name, known)
    if len(fitting) > 1:
        raise InputError(
            f"{name}: the sheets {' and '.join(repr(sheet.title) for sheet, _ in fitting)} could "
            "each be meant. Hide the others, or for cases write {path: ..., sheet: ...}"
        )
    return fitting[0]


def _records(sheet: Any, start: int, markup: bytes) -> Iterator[tuple[int, Cells]]:
    from openpyxl.utils import column_index_from_string

    merged: dict[int, list[tuple[int, int]]] = {}
    for letters, first, last in _MERGED.findall(markup):
        column = column_index_from_string(letters.decode()) - 1
        merged.setdefault(int(first), []).append((column, int(last)))
    uncomputed = {int(row): letters.decode() for letters, row in _UNCOMPUTED.findall(markup)}
    carried: dict[int, tuple[str, int]] = {}
    for number, cells in islice(enumerate(_cells(sheet), 1), start, None):
        # A cell that is merged down over several rows holds for each of them.
        for column, (text, last) in carried.items():
            if number <= last and any(cells):
                cells += [""] * (column + 1 - len(cells))
                cells[column] = text
        carried |= {c: (cells[c], last) for c, last in merged.get(number, ()) if c < len(cells)}
        if number in uncomputed:
            cell = f"{uncomputed[number]}{number}"
            yield number, InputError(f"{cell} is a formula with no result. Save the file in Excel")
        else:
            yield number, cells


def _cells(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # many writers state them wrongly
    for row in islice(sheet.iter_rows(), 2**20):
        yield [_text(cell) for cell in row[:_MOST_COLUMNS]]


def _text(cell: Any) -> str:
    value = cell.value
    if value is None or isinstance(value, bool):
        return "" if value is None else str(value).lower()
    if isinstance(value, int | float):
        # An id that shows as 007 is the number 7 with the format 000.
        digits = len(cell.number_format) if re.fullmatch("0+", cell.number_format) else 0
        return str(int(value)).zfill(digits) if value == int(value) else f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value).replace("_x000D_", "")
