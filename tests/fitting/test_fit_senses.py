import hashlib

import numpy as np
import pytest
from fitting.tiny_inputs import (
    INTRANSITIVE,
    TRANSITIVE,
    TinySynset,
    role_use,
    run_script,
    write_role_corpus,
    write_semcor,
    write_wordnet,
)

from cpa.senses.space import SenseSpace, sense_space

pytestmark = pytest.mark.slow

PROPEL, ORGANISE, VOMIT = "throw%2:00:00::", "throw%2:00:01::", "throw_up%2:00:00::"


def test_tagged_uses_are_encoded_and_a_sense_space_is_fitted_to_them():
    wordnet = write_wordnet(
        noun=[TinySynset("ball", 'a round toy; "the balls rolled away"')],
        verb=[
            TinySynset("throw", 'propel; "throw a stone"; "hurl it"', frame=TRANSITIVE),
            TinySynset("throw", "organise an event", frame=TRANSITIVE),
            TinySynset("throw_up", 'vomit; "he threw it all up"', frame=INTRANSITIVE),
        ],
    )
    semcor = write_semcor(
        [
            ("a", "She threw the ball over the wall.", "threw", PROPEL),
            ("a", "Boys were throwing sticks at it.", "throwing", PROPEL),
            ("a", "They threw a party for her.", "threw", ORGANISE),
            ("a", "The mayor throws a banquet each year.", "throws", ORGANISE),
            ("b", "The baby throws up at night.", "throws up", VOMIT),
            ("b", "We saw a great bird of prey.", "great bird of prey", "bird_of_prey%1:00:00::"),
        ]
    )
    propbank = write_role_corpus(
        "propbank",
        senses=[
            {"verb": "throw", "sense": "throw.01", "definition": "send through the air"},
            {"verb": "throw", "sense": "throw.02", "definition": "lose on purpose"},
        ],
        examples=[role_use("throw.01", "Jo threw a dart.", "threw")],
        uses=[
            role_use("throw.02", "The boxer was paid to throw the fight.", "throw"),
            role_use("throw.02", "He has thrown the match.", "thrown", part="dev"),
        ],
    )
    framenet = write_role_corpus(
        "framenet",
        senses=[
            {"verb": "throw", "sense": "Cause_motion", "definition": "An Agent moves a Theme."}
        ],
        uses=[role_use("Cause_motion", f"I threw {count} eggs.", "threw") for count in range(20)],
    )

    run_script("fit_senses.py", semcor, wordnet, "vectors.npz", propbank, framenet, "sample.npz")

    with np.load("sample.npz") as sample:
        assert sorted(sample["words"][sample["documents"] == "PropBank"]) == ["threw", "throw"]
        assert (sample["documents"] == "FrameNet").sum() == 7
        (lost_fight,) = sample["vectors"][sample["words"] == "throw"]
    with np.load("vectors.npz") as uses:
        assert uses["words"][4:].tolist() == ["throws", "bird", "Throw", "threw", "balls"]
        assert uses["keys"][6:].tolist() == [PROPEL, VOMIT, "ball%1:00:00::"]
        vectors = uses["vectors"]
    with np.load("out/fitted/senses.npz") as arrays:
        for name, array in arrays.items():
            assert array.shape == getattr(sense_space(), name).shape
            assert np.isfinite(array).all()
        space = SenseSpace(**arrays)
    ball, sticks, party, banquet = space.contrasted(vectors[:4])
    assert ball @ sticks > ball @ party
    assert party @ banquet > party @ sticks
    send, lose = space.definitions(["send through the air", "lose on purpose"])
    assert space.uses(lost_fight) @ lose > space.uses(lost_fight) @ send


def test_the_arrays_behind_the_points_in_stored_models_do_not_change():
    names = ("likeness", "contrasts", "verb_centre", "noun_centre", "noun_spread")
    content = b"".join(getattr(sense_space(), name).tobytes() for name in names)
    assert hashlib.sha256(content).hexdigest()[:16] == "d69e02ccc5b3fb35"
