"""The fast parser's speed-ups, against spaCy's own components."""

import numpy as np
import pytest
from conftest import example_lines

from cpa.support.defaults import FAST_PARSER
from cpa.syntax.parsers import pipelines
from cpa.syntax.parsers.schemes import spacy_tree
from cpa.syntax.parsers.speedups import arc_eager
from cpa.syntax.parsers.speedups.attributes import CachedAttributes
from cpa.syntax.parsers.speedups.pipeline import FastPipeline
from cpa.syntax.parsers.speedups.tok2vec import FastTok2Vec

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def stock():
    return pipelines.load(FAST_PARSER, entities=True)


def test_the_speed_ups_change_no_annotation(stock):
    texts = [line.text for line in example_lines()] + [
        "Let's say there's  gonna be\nrain, y'all.",
        "",
        "Go",
        "It ain't so. C'mon, we gotta leave! A man came in who was wet. Who did you give it to?",
    ]
    words = " ".join(texts).split()
    random = np.random.default_rng(0)  # word salad makes the parser take its rarer moves
    texts += [" ".join(random.choice(words, random.integers(1, 60))) for _ in range(150)]
    fast = FastPipeline(pipelines.load(FAST_PARSER, entities=True))
    assert fast.speedups == ["tok2vec", "parser", "attribute_ruler", "lemmatizer"]
    columns = ["TAG", "POS", "MORPH", "LEMMA", "DEP", "HEAD", "ENT_TYPE"]
    docs = fast(texts[:100]) + fast(texts[100:])  # the second batch meets filled caches
    for theirs, ours in zip(stock.pipe(texts), docs, strict=True):
        assert ours.to_array(columns).tolist() == theirs.to_array(columns).tolist()


def test_a_speed_up_that_differs_or_fails_is_not_used(stock, monkeypatch):
    encode = FastTok2Vec._encode
    monkeypatch.setattr(FastTok2Vec, "_encode", lambda *arguments: 1.01 * encode(*arguments))
    monkeypatch.delattr(CachedAttributes, "_compute_rows")
    monkeypatch.setattr(arc_eager, "_MOVE_LETTERS", "SDRLB")  # left and right are swapped
    fast = FastPipeline(pipelines.load(FAST_PARSER, entities=True))
    assert fast.speedups == []
    assert spacy_tree(fast(["She sold pears."])[0]) == spacy_tree(stock("She sold pears."))
