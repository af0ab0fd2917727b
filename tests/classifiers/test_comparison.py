from pathlib import Path

import pytest
from conftest import run_cpa, write, write_example_lines

pytestmark = pytest.mark.slow

FORMS_OF_TOSS = {"threw": "tossed", "thrown": "tossed", "throw": "toss", "Throw": "Toss"}


def test_the_papers_tables(workspace):
    write_example_lines("concordances/throw.tsv", 0, 150)
    text = write_example_lines("concordances/toss.tsv", 150, 220).read_text()
    for form_of_throw, form_of_toss in FORMS_OF_TOSS.items():
        text = text.replace(f"\t{form_of_throw}", f"\t{form_of_toss}")
    write("concordances/toss.tsv", text)
    write("weights.csv", "verb;weight;group\nthrow;75,0;A\ntoss;25;C\n")

    options = ["--compare", "--weights", "weights.csv", "--html", "c.html", "--json"]
    comparison = run_cpa("train", "throw", "toss", *options).json

    throw, toss = (verb["accuracy"] for verb in comparison["verbs"])
    assert throw["T1"] > throw["U1"] > throw["MFC"]
    assert [group["group"] for group in comparison["groups"]] == ["A", "C", "All"]
    overall = comparison["groups"][-1]["accuracy"]
    assert overall["best"] == pytest.approx(0.75 * throw["best"] + 0.25 * toss["best"])
    page = Path("c.html").read_text()
    assert all(f"Table {number}" in page for number in (2, 3, 5, 6, 7))
    assert all(f"Figure {number}" in page for number in (1, 2))
