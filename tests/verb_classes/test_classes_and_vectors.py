"""What the learners are given: the classes of verbs, and their vectors."""

import pytest
from conftest import write

import cpa
from cpa.verb_classes.classes import read_classes
from cpa.verb_classes.vectors import verb_vectors


def test_table_4_1_ships():
    classes = read_classes()
    assert len(classes.of_verb) == 204
    assert len(classes.names) == 17
    assert classes.of_verb["stash"] == ["9.1"]


@pytest.mark.slow
def test_surroundings_are_features_but_the_verbs_own_name_is_not():
    verbs = ["shout", "whisper", "grumble"]
    sentences = [
        f"The old {noun} began to {verb} again. They {verb} about it."
        for verb in verbs
        for noun in ("man", "woman")
    ]
    cpa.build_frames([write("corpus.txt", "\n".join(sentences))], "lexicon.json")
    lexicon = cpa.read_lexicon("lexicon.json")
    lexicon.verbs["shout"].counts["links"]["with ccomp|shout"] += 1
    lexicon.verbs["grumble"].counts["links"]["with ccomp|shout"] += 1

    names = set(verb_vectors(lexicon, verbs).names)

    assert names >= {
        "modifiers old",
        "neighbours 1 again",
        "tags before VBD TO",
        "links xcomp of begin",
    }
    assert "links with ccomp shout" not in names  # only one other verb has it
