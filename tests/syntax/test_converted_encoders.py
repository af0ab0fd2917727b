"""The vectors of encoders that have been converted for CTranslate2."""

import json
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from conftest import SMALL_ENCODER, example_lines, write
from ml_dtypes import bfloat16
from safetensors.numpy import load_file, save_file

import cpa
from cpa.senses.encoder import EncodingRequest
from cpa.support.defaults import DEFAULT_ENCODER, DEFINITION_ENCODER
from cpa.syntax.transformers import hub
from cpa.syntax.transformers.network import Network

pytestmark = pytest.mark.slow

REFERENCE = Path(__file__).parent.parent / "reference"


def request(text, start, word):
    return EncodingRequest(text, ((start, start + len(word)),))


def vector(encoder, left, word, right):
    """The word's vector, scaled to a length of 1."""
    (vectors,) = encoder.encode([request(left + word + right, len(left), word)])
    target = vectors[0].astype(float)
    return target / np.linalg.norm(target)


@pytest.mark.parametrize(
    ("name", "layer", "rounding"), [(DEFAULT_ENCODER, 11, 0.35), (DEFINITION_ENCODER, 6, 0.2)]
)
def test_a_converted_encoder_gives_the_stock_models_vectors(name, layer, rounding):
    with np.load(REFERENCE / "vectors.npz") as stock:
        targets = zip(stock["texts"].tolist(), stock["targets"].tolist(), strict=True)
        theirs = stock[f"{name.replace('/', ' ')} {layer}"].astype(float)
    requests = [request(text, text.index(word), word) for text, word in targets]
    ours = np.concatenate(cpa.Encoder(name, layer=layer, cached=False).encode(requests))
    # Measured against each vector's own part: RoBERTa's vectors share most of their length.
    error = np.linalg.norm(ours - theirs) / np.linalg.norm(theirs - theirs.mean(axis=0))
    assert error < rounding


def test_the_lines_beside_it_change_a_vector_only_by_rounding():
    """Some processors round the products of 8-bit matrices differently in another batch."""
    requests = [request(line.text, line.start, line.node) for line in example_lines(12)]
    encode = cpa.Encoder(cached=False).encode
    together = np.concatenate(encode(requests)).astype(float)
    assert np.array_equal(together, np.concatenate(encode(requests)))
    alone = np.concatenate([encode([one])[0] for one in requests])
    assert np.linalg.norm(together - alone) < 0.2 * np.linalg.norm(together - together.mean(axis=0))


def test_an_input_is_padded_alike_whatever_else_is_encoded(monkeypatch):
    network = Network(cpa.Encoder(SMALL_ENCODER).converted(), "cpu", 1)
    model = network._model
    widths = defaultdict(set)

    def forward_batch(piece_ids, lengths):
        for length in np.array(lengths).tolist():
            widths[length].add(piece_ids.shape[1])
        return model.forward_batch(piece_ids, lengths)

    monkeypatch.setattr(network, "_model", SimpleNamespace(forward_batch=forward_batch))
    inputs = [[2000] * length for length in range(3, 40)]
    for some in (inputs, inputs[::3], inputs[:1]):
        states = dict(network.states(some))
        assert [len(states[index]) for index in range(len(some))] == list(map(len, some))
    assert [len(each) for each in widths.values()] == [1] * len(inputs)


def test_the_number_of_threads_changes_no_vector():
    requests = [request(line.text, line.start, line.node) for line in example_lines(100)]
    one, three = (
        cpa.Encoder(SMALL_ENCODER, threads=threads, cached=False).encode(requests)
        for threads in (1, 3)
    )
    assert np.array_equal(one, three)


def test_a_words_vector_follows_its_context():
    encoder = cpa.Encoder(SMALL_ENCODER, cached=False)
    firm, shop, race = (
        vector(encoder, "She ", "runs", right)
        for right in (" a company.", " a business.", " ten miles.")
    )
    assert firm @ shop > firm @ race + 0.05


def test_a_long_line_is_windowed_round_the_target():
    encoder = cpa.Encoder(SMALL_ENCODER, cached=False)
    near, far = (
        vector(encoder, "and so on " * times, "runs", " a shop" + " and so on" * times)
        for times in (30, 900)
    )
    assert near @ far > 0.999


def test_an_encoder_in_a_folder_gives_the_same_vectors(folder, monkeypatch):
    by_name = vector(cpa.Encoder(SMALL_ENCODER), "She ", "runs", " a shop.")
    for name in (hub.CONFIG, hub.TOKENIZER, hub.WEIGHTS):
        write(f"own/{name}", hub.encoder_file(SMALL_ENCODER, name).read_bytes())
    monkeypatch.setenv("CPA_CACHE", str(folder / "cache"))
    assert vector(cpa.Encoder("own"), "She ", "runs", " a shop.") @ by_name > 0.999


@pytest.mark.parametrize(("dtype", "shards"), [(bfloat16, 1), (np.float32, 3)])
def test_bfloat16_and_sharded_weights_are_read(folder, monkeypatch, dtype, shards):
    by_name = vector(cpa.Encoder(SMALL_ENCODER), "She ", "runs", " a shop.")
    for name in (hub.CONFIG, hub.TOKENIZER):
        write(f"own/{name}", hub.encoder_file(SMALL_ENCODER, name).read_bytes())
    tensors = load_file(hub.encoder_file(SMALL_ENCODER, hub.WEIGHTS))
    weight_map = {}
    for shard in range(shards):
        file = f"model-{shard}.safetensors" if shards > 1 else hub.WEIGHTS
        keys = list(tensors)[shard::shards]
        save_file({key: tensors[key].astype(dtype) for key in keys}, f"own/{file}")
        weight_map |= dict.fromkeys(keys, file)
    if shards > 1:
        write(f"own/{hub.SHARD_INDEX}", json.dumps({"weight_map": weight_map}))
    monkeypatch.setenv("CPA_CACHE", str(folder / "cache"))
    assert vector(cpa.Encoder("own"), "She ", "runs", " a shop.") @ by_name > 0.99
