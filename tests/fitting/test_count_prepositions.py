import pytest
from conftest import write
from fitting.tiny_inputs import TinySynset, run_script, write_semcor, write_wordnet, written_rows

pytestmark = pytest.mark.slow


def test_prepositions_are_counted_in_all_three_sources():
    semcor = write_semcor([("a", "She looked at the sky.", "looked", "look%2:00:00::")])
    wordnet = write_wordnet(verb=[TinySynset("look", 'gaze; "He looked at the map"')])
    write("corpora/gutenberg/austen-emma.txt", "Emma looked for her gloves. She slept.\n")
    write("corpora/gutenberg/milton-paradise.txt", "Adam looked into the garden.\n")

    run_script("count_prepositions.py", semcor, wordnet, "corpora")

    assert written_rows("prepositions.tsv") == [
        ["verb", "valency", "uses", "prepositions"],
        ["look", "bare", "3", "at:2 for:1"],
    ]
