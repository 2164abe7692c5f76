"""What `make lint` cannot check of the layout."""

import ast
import re
from collections import defaultdict

from tests.project import ROOT

SOURCE = sorted((ROOT / "voxcheck").rglob("*.py"))
ONE_FOR_EACH_TASK = {"FunctionJudge", "LocalJudge", "Prompted"}


def test_classes_share_a_name_only_if_they_fill_one_role():
    homes = defaultdict(list)
    for file in SOURCE:
        for node in ast.parse(file.read_text()).body:
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(file)
    assert {name for name, files in homes.items() if len(files) > 1} == ONE_FOR_EACH_TASK


def test_pytests_private_attributes_are_in_one_file():
    private = re.compile(r"\._(fixtureinfo|fixturemanager|request)\b|_ispytest|_idlist")
    assert [file.name for file in SOURCE if private.search(file.read_text())] == [
        "_pytest_compat.py"
    ]
