"""What stops publishing, and what it warns of."""

from pathlib import Path

import pytest
from conftest import run_cpa, users_files, write
from small_dictionary import LINES, write_stir

import cpa


@pytest.mark.parametrize(
    ("output", "advice"),
    [
        (".", "folder of its own"),
        ("labels", "folder of its own"),
        ("d.pdf", r"\.docx"),
        ("mine.docx", "--force"),
        ("mine", "needs a folder"),
    ],
)
def test_bad_outputs_are_refused(output, advice):
    write_stir()
    write("mine.docx", "work")
    write("mine", "work")
    before = users_files()
    with pytest.raises(cpa.CpaError, match=advice):
        cpa.publish(output)
    assert users_files() == before


def test_a_negative_number_of_examples_is_refused():
    write_stir()
    with pytest.raises(cpa.CpaError, match="0 or more"):
        cpa.publish("out.json", examples=-1)


def test_labels_that_have_lost_their_patterns_are_not_published():
    write_stir()
    cpa.follow_patterns("stir")  # writes the keys
    entry = Path("entries/stir.tsv")
    write(entry, entry.read_text().replace("\n1\t", "\n9\t").replace("\n2\t", "\n1\t"))
    with pytest.raises(cpa.CpaError, match="renumber"):
        cpa.publish("site")
    assert not Path("site").exists()


@pytest.mark.slow
def test_an_unknown_type_is_not_published_in_silence():
    write("entries/stir.tsv", "number\tpattern\n1\t[[Humna]] stir [[Food]]\n")
    assert "unknown type 'Humna'" in run_cpa("publish", "-o", "out.json").err


@pytest.mark.slow
def test_a_label_without_a_pattern_is_not_counted_in_silence():
    write_stir(LINES | {"good": ("11", LINES["good"][1])})
    assert "label 11 has no pattern" in run_cpa("publish", "-o", "out.json").err
