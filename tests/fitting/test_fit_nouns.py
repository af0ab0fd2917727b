import numpy as np
import pytest
from fitting.tiny_inputs import TinySynset, run_script, write_wordnet, written_rows

from cpa.semantics import wordnet
from cpa.semantics.noun_classifier import NounClassifier

pytestmark = pytest.mark.slow


def test_the_noun_model_learns_to_tell_two_kinds_apart():
    # The script knows a synset by its position, so these are the first of the shipped ones.
    animal, artifact = wordnet.synset_named("animal"), wordnet.synset_named("artifact")
    names = [wordnet.name_of(synset) for synset in range(artifact + 1)]
    database = write_wordnet(noun=[TinySynset(name.partition(".")[0], "a gloss") for name in names])
    # Where the file of encoded uses exists, SemCor is not read and no encoder is loaded.
    words = np.array(["animal", "artifact"] * 20)
    vectors = np.random.default_rng(0).normal(size=(40, 16)) + 4 * (words == "animal")[:, None]
    np.savez(
        "vectors.npz",
        keys=np.char.add(words, "%1:00:00::"),
        words=words,
        documents=["a"] * 10 + ["b"] * 30,
        vectors=vectors,
    )

    run_script("fit_nouns.py", "unread.jsonl.gz", database, "vectors.npz")

    with np.load("out/fitted/nouns.npz") as arrays:
        model = NounClassifier(**arrays)
    held_out_scores = model.scores(vectors[:10])
    assert [model.kinds[best] for best in held_out_scores.argmax(axis=1)] == [animal, artifact] * 5
    typical = dict(written_rows("fitted/typical-nouns.tsv"))
    assert (typical["Animal"], typical["Artifact"]) == ("animal", "artifact")
