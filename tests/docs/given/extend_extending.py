"""Installs the page's package, as pip would, with the entry points that the page gives it."""

import json
import re
import tomllib

from tests.project import ROOT
from tests.services.vendors import OPENAI


def prepare(project, server):
    page = (ROOT / "docs/extend/extending.md").read_text(encoding="utf-8")
    groups = tomllib.loads(re.search(r"```toml\n(.*?)```", page, re.S)[1])["project"]
    lines = []
    for group, entries in groups["entry-points"].items():
        lines += [f"[{group}]", *(f"{name} = {target}" for name, target in entries.items())]
    project.write("polite-1.dist-info/METADATA", "Name: polite\nVersion: 1\n")
    project.write("polite-1.dist-info/entry_points.txt", "\n".join(lines))
    project.write("pytest.ini", "[pytest]\npythonpath = .\n")
    server.play(OPENAI.says("**Score:** 4"))


def check(project, server):
    gates = json.loads((project.path / "voxcheck-out/run.json").read_text())["gates"]
    assert [gate["value"] for gate in gates] == [3, 4]
    assert [b"How polite" in request.body for request in server.received] == [True, True]
