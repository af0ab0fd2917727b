"""The benchmarks of tagging and of a cluster still run, on tiny inputs."""

import re

import pytest
from conftest import rows_of, write

import cpa

pytestmark = pytest.mark.slow

LINES = 1_500  # enough for a dozen tasks


def test_tags_are_the_same_from_a_cluster_that_loses_a_worker_with_work_in_hand(
    load_script, folder
):
    for verb in ("stir", "pour"):
        write(f"entries/{verb}.tsv", f"number\tpattern\n1\t[[Human]] {verb} [[Food]]\n")
    rows = [f"The cook will stir {count} soups, or pour them.\n" for count in range(LINES)]
    command = ["tag", write("text.txt", "".join(rows)), "--workspace", folder]
    command += ["--parser", "en_core_web_md", "--encoder", "none"]
    scale = load_script("scale")

    said = scale._with_a_lost_worker(command, "tags.tsv")

    assert re.search(r"killed after [1-9]\d* task\(s\), with [1-9]\d* in hand", said)
    spread = rows_of(scale.scratch() / "spread.tags.tsv")
    assert spread == rows_of(scale.scratch() / "local.tags.tsv") and len(spread) == 2 * LINES


def test_the_large_workspace_has_an_entry_or_a_model_for_each_verb(load_script, data):
    write(data / "verbs/entries/stir.tsv", "number\tpattern\n1\t[[Human]] stir [[Anything]]\n")
    rows = [f"{count % 2 + 1}\tThey <stir> {count} men.\n" for count in range(12)]
    write(data / "verbs/concordances/stir.tsv", "".join(["label\tsentence\n", *rows]))
    tagging = load_script("tagging", VERBS=6, COPIED_VERB="stir")
    verbs = tagging._commonest_verbs()

    workspace = tagging._large_workspace(data, verbs)

    tags = cpa.Tagger(workspace, encoder=None).tag(" ".join(tagging._a_sentence_each(verbs)))
    assert [tag.verb for tag in tags] == verbs and len(verbs) == 6
    assert len(list(workspace.glob("models/*"))) == 2
