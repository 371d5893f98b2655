"""What is shipped, and what the manual promises."""

import json
import re
import subprocess
from pathlib import Path

from tests.support.games import record_of

ROOT = Path(__file__).parent.parent


def test_the_manuals_way_to_check_a_commitment_works():
    recipe = re.search(r"printf .*sha256sum", (ROOT / "docs/record.md").read_text())[0]
    first = {line["event"]: line for line in map(json.loads, reversed(record_of()))}
    names = f"salt={first['reveal']['salt']} deck='{first['reveal']['deck']}'; "
    digest = subprocess.check_output(names + recipe, shell=True, text=True)
    assert digest.split()[0] == first["shuffle"]["commitment"]


def test_the_manuals_example_of_the_odds_is_true(thirteen):
    assert (
        thirteen("odds", "--seen", "Kd 7h", "--call", 4)[1] in (ROOT / "docs/odds.md").read_text()
    )
