"""Prints pip constraints that pin each dependency to its declared lower bound."""

import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
for requirements in (project["dependencies"], *project["optional-dependencies"].values()):
    for each in requirements:
        if ">=" in each:
            print(each.replace(">=", "=="))
