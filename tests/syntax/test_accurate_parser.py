"""The accurate parser, which is converted from the stock model."""

import json
import multiprocessing
import pickle
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from conftest import example_lines

import cpa
from cpa.support.defaults import FAST_PARSER
from cpa.syntax.parsers import pipelines, trf_conversion
from cpa.syntax.parsers.speedups.entities import FastEntityFinder
from cpa.syntax.parsers.speedups.pipeline import FastPipeline
from cpa.syntax.parsers.token_vectors import TokenVectors

REFERENCE = Path(__file__).parent.parent / "reference"
# What the stock model gives for ten sentences, and then for a text that needs several windows.
STOCK = [json.loads(row) for row in (REFERENCE / "trees.jsonl").read_text("utf-8").splitlines()]


def annotations(tree):
    """Each token's tag, head, label and entity."""
    tokens = zip(tree.tags, tree.heads, tree.labels, tree.entities, strict=True)
    return [" ".join(map(str, token)) for token in tokens]


def agreement(tree, other_annotations):
    return [our == their for our, their in zip(annotations(tree), other_annotations, strict=True)]


@pytest.mark.slow
def test_the_converted_parser_gives_the_stock_models_trees():
    trees = cpa.Parser().parse([row["text"] for row in STOCK])
    *sentences, long_text = (
        agreement(tree, row["tokens"]) for tree, row in zip(trees, STOCK, strict=True)
    )
    assert np.concatenate(sentences).mean() > 0.97
    assert np.mean(long_text) > 0.97


def mixed_texts():
    return [line.text for line in example_lines(24)] + ["", " ", "Go.", STOCK[-1]["text"]]


@pytest.mark.slow
def test_a_fast_tree_does_not_depend_on_the_lines_beside_it():
    texts, parser = mixed_texts(), cpa.Parser(FAST_PARSER)
    assert parser.parse(texts) == [parser.parse([text])[0] for text in texts]


@pytest.mark.slow
def test_the_lines_beside_it_change_an_accurate_tree_only_by_rounding():
    """Some processors round the products of 8-bit matrices differently in another batch."""
    texts, parser = mixed_texts(), cpa.Parser(cached=False)
    together = parser.parse(texts)
    assert together == parser.parse(texts)
    alone = [parser.parse([text])[0] for text in texts]
    same = [agreement(one, annotations(other)) for one, other in zip(together, alone, strict=True)]
    assert np.concatenate(same).mean() > 0.99


@pytest.mark.slow
def test_the_quick_entity_finder_gives_spacys_entities():
    texts = [line.text for line in example_lines(60)]
    texts += ["Paris", "To New  York\nCity. Mr John. Smith of the Bank of", STOCK[-1]["text"]]
    name = cpa.Parser().name
    network = Path(pipelines.locate(name)) / pipelines.NETWORK_FOLDER
    fast = FastPipeline(pipelines.load(name, entities=True), TokenVectors(network, "cpu", 0))
    assert "ner" in fast.speedups
    docs = fast(texts)
    # Tokens with each other's vectors make the search take its rarer actions.
    vectors = np.concatenate([doc.tensor[doc.to_array("ENT_TYPE") > 0] for doc in docs])
    random = np.random.default_rng(0)
    for doc in list(docs):
        docs.append(doc.copy())
        docs[-1].tensor = random.choice(vectors, len(doc))

    def entities(find):
        for doc in docs:
            doc.set_ents([], default="missing")
        find(docs)
        return [doc.to_array(["ENT_IOB", "ENT_TYPE"]).tolist() for doc in docs]

    nlp = pipelines.load(name, entities=True)
    assert entities(FastEntityFinder(nlp)) == entities(
        lambda docs: list(nlp.get_pipe("ner").pipe(docs))
    )


@pytest.mark.slow
def test_only_the_converted_parser_is_kept():
    folder = Path(pipelines.locate(cpa.Parser().name))
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    assert 100e6 < size < 150e6


def test_the_weights_index_can_name_no_code():
    with pytest.raises(pickle.UnpicklingError, match="no place among weights"):
        trf_conversion._TensorIndexUnpickler(BytesIO(pickle.dumps(Path("a")))).load()


def verb_tags(text):
    return [tag for tag in cpa.Parser(threads=2).parse([text])[0].tags if tag.startswith("VB")]


@pytest.mark.slow
@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_parser_that_has_been_used_still_works_after_a_fork():
    assert verb_tags("She threw it.") == ["VBD"]
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(verb_tags, ["She throws it."]).get(timeout=120) == ["VBZ"]
