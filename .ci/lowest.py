"""Prints pip constraints that pin each dependency to its declared lower bound."""

import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
for requirements in (project["dependencies"], *project["optional-dependencies"].values()):
    print(*(each.replace(">=", "==") for each in requirements if ">=" in each), sep="\n")
