"""Prints constraints for pip that hold each dependency to the lowest version allowed."""

import re
import tomllib
from itertools import chain
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
for requirement in chain(project["dependencies"], *project["optional-dependencies"].values()):
    if floor := re.match(r"([\w.-]+)[>=]=([\d.]+)", requirement):
        print(f"{floor[1]}=={floor[2]}")
    elif not requirement.startswith(project["name"]):
        raise SystemExit(f"{requirement} has no lowest version")
