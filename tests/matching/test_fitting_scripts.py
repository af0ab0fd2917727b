"""The script that fits the weights, and the matcher's benchmark, on a tiny workspace."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import EXAMPLE_ENTRY, example_lines, write, write_few_contrasts

import cpa
from cpa.matching.weight_table import WeightColumn, read_weights

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
FIT_WEIGHTS = ROOT / "lexicons/fitting/fit_weights.py"
BENCHMARK = ROOT / "benchmarks/matching.py"
SENTENCES = 50
AS_HURL = {"throw": "hurl", "throws": "hurls", "throwing": "hurling"}  # any other is `hurled`


def write_workspace(copies=1):
    """The start of the example as two verbs, `throw` and `hurl`. Copies add lines, but no parsing."""
    entry = EXAMPLE_ENTRY.read_text(encoding="utf-8")
    write("verbs/entries/throw.tsv", entry)
    write("verbs/entries/hurl.tsv", entry.replace("thrown", "hurled").replace("throw", "hurl"))
    for verb in ("throw", "hurl"):
        rows = ["id\tlabel\tleft\tnode\tright\n"]
        for number, line in enumerate(example_lines(SENTENCES) * copies):
            node = line.node if verb == "throw" else AS_HURL.get(line.node.lower(), "hurled")
            rows.append(f"{number}\t{line.label}\t{line.left}\t{node}\t{line.right}\n")
        write(f"verbs/concordances/{verb}.tsv", "".join(rows))


def run_script(script, *arguments, env=None):
    command = [sys.executable, script, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=env)


def test_weights_are_fitted_without_the_old_table_and_the_matcher_can_use_them():
    write_workspace()
    # As after a piece of evidence has been added, the table in use cannot be read.
    write("data/lexicons/fitted/weights.tsv", "out of date\n")
    environment = os.environ | {"CPA_DATA": "data"}
    done = run_script(
        FIT_WEIGHTS,
        *("verbs", "--seen-lines", "10", "--contrasts", write_few_contrasts()),
        *("--output", "data/lexicons"),
        env=environment,
    )
    assert done.returncode == 0, done.stderr

    lines = example_lines(SENTENCES)
    clauses = cpa.Parser().clauses(lines)
    for column, encoder in (
        (WeightColumn.WITH_MEANING, cpa.Encoder()),
        (WeightColumn.FORM_ONLY, None),
    ):
        weights = read_weights(Path("data/lexicons/fitted/weights.tsv"), column)
        matcher = cpa.Matcher(cpa.read_entry(EXAMPLE_ENTRY), encoder=encoder, weights=weights)
        matches = matcher.match_all(clauses)
        right = [match.label == line.label for match, line in zip(matches, lines, strict=True)]
        assert sum(right) > SENTENCES / 2


def test_a_workspace_with_no_unseen_lines_is_refused():
    write_workspace()
    done = run_script(FIT_WEIGHTS, "verbs", "--output", "new")
    assert done.returncode == 1
    assert "lower --seen-lines" in done.stderr
    assert "Traceback" not in done.stderr
    assert not Path("new").exists()


def test_the_benchmark_scores_each_verb_by_the_others_weights():
    write_workspace(copies=3)  # it leaves out the first hundred lines
    write_few_contrasts()
    done = run_script(BENCHMARK, ".", "form_only")
    assert done.returncode == 0, done.stderr
    agreement = re.search(r"agreement: all ([\d.]+) \(n=2\)", done.stdout)
    assert float(agreement[1]) > 50
    assert "covered by another verb's entry: all" in done.stdout
