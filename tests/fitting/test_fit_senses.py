import numpy as np
import pytest
from fitting.tiny_inputs import (
    INTRANSITIVE,
    TRANSITIVE,
    TinySynset,
    run_script,
    write_semcor,
    write_wordnet,
    written_rows,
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

    run_script("fit_senses.py", semcor, wordnet, "vectors.npz")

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
    assert written_rows("fitted/glosses.tsv.gz")[1:] == [
        ["throw", "t", "propel", "throw a stone"],
        ["throw", "t", "organise an event"],
        ["throw up", "i", "vomit", "he threw it all up"],
    ]
