"""The vectors of an entry's made-up examples and definitions, which a model's file keeps."""

from dataclasses import replace

import pytest

import cpa
from cpa.senses.wordnet_senses import wordnet_senses
from cpa.support.cache import Store
from cpa.syntax.transformers.network import Network

pytestmark = pytest.mark.slow

SENTENCE = "The embassy threw a banquet."


@pytest.fixture
def encoded(folder, monkeypatch):
    """Train a model, and then empty the cache. The list gets the size of each run of a network."""
    cpa.train("throw", output="model.npz")
    monkeypatch.setattr("cpa.support.cache.cache_folder", lambda: folder)  # for the stores alone
    wordnet_senses.cache_clear()
    cpa.Parser().trees([SENTENCE])
    sizes = []
    states = Network.states

    def counted_states(network, inputs):
        sizes.append(len(inputs))
        return states(network, inputs)

    monkeypatch.setattr(Network, "states", counted_states)
    return sizes


def test_with_a_model_only_the_new_sentence_is_encoded(encoded):
    cpa.explain("throw", SENTENCE, model="model.npz")
    assert encoded == [1]
    assert not Store("vectors").get(cpa.load_model("model.npz").entry_vectors)


def test_a_model_without_the_vectors_makes_them_again(encoded):
    model = cpa.load_model("model.npz")
    replace(model, entry_vectors={}).save("older.npz")
    line = cpa.make_line("The embassy ", "threw", " a banquet.")
    (with_vectors,) = model.predict([line])
    assert encoded == [1]
    (without,) = cpa.load_model("older.npz").predict([line])
    assert len(encoded) > 1
    assert without.label == with_vectors.label
    assert without.confidence == pytest.approx(with_vectors.confidence, abs=0.05)
