import shutil

import pytest
from conftest import write
from fitting.tiny_inputs import run_script

from cpa.classifiers.paper.universal import UniversalSets

pytestmark = pytest.mark.slow


def test_the_selected_sets_can_take_the_place_of_the_shipped_ones(folder, monkeypatch):
    rows = ["label\tsentence"]
    for noun in ("soup", "sauce", "paint", "coffee", "batter", "mud"):
        rows.append(f"1\tThey <stir> the {noun}.")
        rows.append(f"2\tThey do not <stir> the {noun}.")
    write("workspace/concordances/stir.tsv", "\n".join(rows))

    run_script("select_features.py", "workspace")

    shutil.copytree("out", "data/lexicons")
    monkeypatch.setenv("CPA_DATA", str(folder / "data"))
    assert UniversalSets.shipped().choices == {
        "U1": {"verb: negated": {"stir"}},
        "U2": {"verb: negated": {"stir"}},
    }
