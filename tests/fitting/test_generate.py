import pytest
from conftest import write
from fitting.tiny_inputs import (
    INTRANSITIVE,
    TRANSITIVE,
    TinySynset,
    run_script,
    write_wordnet,
    written_rows,
)

pytestmark = pytest.mark.slow


def test_the_wordnet_tables_are_made_from_a_database():
    wordnet = write_wordnet(
        noun=[
            TinySynset("entity", "anything"),
            TinySynset("mouse", "a rodent", parent=0, tagged_uses=16),
            TinySynset("mouse", "a pointing device", parent=0),
            TinySynset("Rome", "a city", parent=0),
        ],
        verb=[
            TinySynset("throw", "propel", frame=TRANSITIVE, tagged_uses=2),
            TinySynset("throw", "make pottery", frame=INTRANSITIVE),
        ],
        adj=[TinySynset("fast", "quick", tagged_uses=4)],
        adv=[TinySynset("fast", "quickly")],
    )
    write(wordnet / "noun.exc", "field_mice field_mouse\nmice mouse\n")
    write(wordnet / "verb.exc", "threw throw\nthrown throw\n")

    run_script("generate.py", wordnet)

    assert written_rows("wordnet/synsets.tsv.gz") == [
        ["entity.n.01", "17"],
        ["mouse.n.01", "17", "0"],
        ["mouse.n.02", "1", "0"],
        ["rome.n.01", "1", "0"],
    ]
    assert ["mouse", "1:93 2:7"] in written_rows("wordnet/nouns.tsv.gz")
    assert written_rows("wordnet/names.tsv.gz") == [["rome", "3:100"]]
    assert written_rows("wordnet/plurals.tsv.gz") == [["mice", "mouse"]]
    assert written_rows("wordnet/verbs.tsv.gz") == [["throw", "4", "75", "threw thrown"]]
    assert written_rows("wordnet/modifiers.tsv.gz") == [["fast", "5", "1", "0"]]
