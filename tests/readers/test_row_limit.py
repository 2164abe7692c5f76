"""A list is counted before any of its rows is built."""

import itertools
import json

import openpyxl
import pytest

from voxcheck import Suite
from voxcheck.core.errors import InputError
from voxcheck.readers import rows, tables, workbook, yaml_file


def write(path, count):
    ids = [f"c{n}" for n in range(count)]
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for cell in ["id", *ids]:
            book.active.append([cell])
        return book.save(path)
    texts = {
        ".csv": "\n".join(["id", *ids]),
        ".jsonl": "\n".join(json.dumps({"id": each}) for each in ids),
        ".json": json.dumps([{"id": each, "turns": [{}, {}]} for each in ids]),
        ".yaml": "".join(f"- id: {each}\n" for each in ids),
    }
    return path.write_text(texts[path.suffix])


@pytest.mark.parametrize("ending", [".csv", ".jsonl", ".json", ".yaml", ".xlsx"])
def test_one_row_over_the_limit(tmp_path, monkeypatch, ending):
    for module in (rows, tables, workbook, yaml_file):
        monkeypatch.setattr(module, "MOST_ROWS", 20)
    write(path := tmp_path / f"cases{ending}", 20)
    assert len(rows.read_rows(path, ["id"])) == 20
    write(path, 21)
    for module, builder in (
        (tables, "table_rows"),
        (workbook, "table_rows"),
        (rows, "_parse_json"),
        (yaml_file, "parse_yaml"),
    ):
        monkeypatch.setattr(module, builder, None)
    with pytest.raises(InputError, match="over the limit"):
        rows.read_rows(path, ["id"])


def test_an_endless_generator_is_not_read_to_its_end():
    assert len(Suite(cases=itertools.repeat({}), tasks={}).cases) == 1_000_001
