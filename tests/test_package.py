"""What is shipped, and what the manual promises."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.support.games import record_of

ROOT = Path(__file__).parent.parent


def test_a_wheel_holds_every_module_style_catalogue_migration_and_page(tmp_path):
    # From a copy, since setuptools would also pack whatever an earlier build left in build/.
    source = tmp_path / "source"
    for folder in ("thirteen_tui", "styles"):
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    files = [path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()]
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    build = "from setuptools.build_meta import build_wheel; build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True)

    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
    needed = [name for name in files if not name.endswith(".po")]
    assert packed == {re.sub("^styles/", "thirteen_tui/styles/", name) for name in needed}


@pytest.mark.posix
def test_the_manuals_way_to_check_a_commitment_works():
    recipe = re.search(r"printf .*sha256sum", (ROOT / "docs/record.md").read_text("utf-8"))[0]
    first = {line["event"]: line for line in map(json.loads, reversed(record_of()))}
    names = f"salt={first['reveal']['salt']} deck='{first['reveal']['deck']}'; "
    digest = subprocess.check_output(names + recipe, shell=True, text=True)
    assert digest.split()[0] == first["shuffle"]["commitment"]


def test_the_manuals_example_of_the_odds_is_true(thirteen):
    assert thirteen("odds", "--seen", "Kd 7h", "--call", 4)[1] in (ROOT / "docs/odds.md").read_text(
        "utf-8"
    )
