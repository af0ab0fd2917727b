import json
import pickle
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
import spacy
from conftest import example_lines
from spacy.tokens import Doc
from spacy.training import Example

import cpa
from cpa.senses.encoder import Request
from cpa.support.defaults import DEFAULT_ENCODER, DEFINITION_ENCODER, FAST_PARSER
from cpa.syntax.parsers import conversion, pipelines
from cpa.syntax.parsers.schemes import spacy_tree
from cpa.syntax.parsers.speedups import attributes, convolutions, transitions
from cpa.syntax.parsers.speedups.pipeline import FastPipeline

REFERENCE = Path(__file__).parent / "reference"
STOCK = list(map(json.loads, (REFERENCE / "trees.jsonl").read_text("utf-8").splitlines()))


def test_the_converted_parser_gives_the_stock_models_trees():
    trees = cpa.Parser().parse([row["text"] for row in STOCK])
    same = [
        [f"{tag} {head} {label} {entity}" == theirs for tag, head, label, entity, theirs in zip(tree.tags, tree.heads, tree.labels, tree.entities, row["tokens"], strict=True)]
        for tree, row in zip(trees, STOCK, strict=True)
    ]  # fmt: skip
    assert np.concatenate(same[:-1]).mean() > 0.97
    assert np.mean(same[-1]) > 0.97


@pytest.mark.parametrize(
    ("name", "layer", "rounding"), [(DEFAULT_ENCODER, 11, 0.35), (DEFINITION_ENCODER, 6, 0.2)]
)
def test_a_converted_encoder_gives_the_stock_models_vectors(name, layer, rounding):
    with np.load(REFERENCE / "vectors.npz") as stock:
        places = zip(stock["texts"].tolist(), stock["targets"].tolist(), strict=True)
        theirs = stock[f"{name.replace('/', ' ')} {layer}"].astype(float)
    requests = [Request(t, ((t.index(w), t.index(w) + len(w)),)) for t, w in places]
    ours = np.concatenate(cpa.Encoder(name, layer=layer, cached=False).encode(requests))
    # Measured against each vector's own part: RoBERTa's vectors share most of their length.
    error = np.linalg.norm(ours - theirs) / np.linalg.norm(theirs - theirs.mean(axis=0))
    assert error < rounding


@pytest.mark.parametrize("name", [cpa.Parser().name, FAST_PARSER])
def test_a_tree_does_not_depend_on_the_lines_beside_it(name):
    texts = [line.text for line in example_lines(24)] + ["", " ", "Go.", STOCK[-1]["text"]]
    parser = cpa.Parser(name)
    assert parser.parse(texts) == [parser.parse([text])[0] for text in texts]


def test_a_vector_does_not_depend_on_the_lines_beside_it():
    requests = [Request(line.text, ((line.start, line.end),)) for line in example_lines(12)]
    encode = cpa.Encoder(cached=False).encode
    assert np.array_equal(encode(requests), [encode([request])[0] for request in requests])


def test_only_the_converted_parser_is_kept():
    files = [
        path for path in Path(pipelines.locate(cpa.Parser().name)).rglob("*") if path.is_file()
    ]
    assert 100e6 < sum(path.stat().st_size for path in files) < 150e6


def test_the_weights_index_can_name_no_code():
    with pytest.raises(pickle.UnpicklingError, match="no place among weights"):
        conversion._Index(BytesIO(pickle.dumps(Path("a")))).load()


@pytest.fixture(scope="module")
def stock():
    return pipelines.load(FAST_PARSER, True)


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
    fast = FastPipeline(pipelines.load(FAST_PARSER, True))
    assert fast.speedups == ["tok2vec", "parser", "attribute_ruler", "lemmatizer"]
    columns = ["TAG", "POS", "MORPH", "LEMMA", "DEP", "HEAD", "ENT_TYPE"]
    for theirs, ours in zip(
        stock.pipe(texts), [*fast(texts[:100]), *fast(texts[100:])], strict=True
    ):
        assert ours.to_array(columns).tolist() == theirs.to_array(columns).tolist()


def test_a_speed_up_that_differs_or_fails_steps_aside(stock, monkeypatch):
    encoded = convolutions.Convolutions._encoded
    monkeypatch.setattr(
        convolutions.Convolutions, "_encoded", lambda *given: 1.01 * encoded(*given)
    )
    monkeypatch.delattr(attributes.Attributes, "_learnt")
    monkeypatch.setattr(transitions, "_MOVES", "SDRLB")
    fast = FastPipeline(pipelines.load(FAST_PARSER, True))
    assert fast.speedups == []
    assert spacy_tree(fast(["She sold pears."])[0]) == spacy_tree(stock("She sold pears."))


WORDS = ["She", "put", "it", "into", "boxes"]
PENN = ["PRP", "VBD", "PRP", "IN", "NNS"]


def trained(folder, heads, labels, tags=PENN, language="en"):
    """A pipeline that has learned one sentence by heart."""
    spacy.util.fix_random_seed(0)
    nlp = spacy.blank(language)
    tagger = nlp.add_pipe("tagger")
    nlp.add_pipe("parser", config={"min_action_freq": 1})
    for tag in ["VB", "VBG", "VBN", "NN"] * (tags == PENN):
        tagger.add_label(tag)
    gold = Doc(nlp.vocab, WORDS, tags=tags, heads=heads, deps=labels.split())
    examples = [Example(Doc(nlp.vocab, WORDS), gold)]
    optimizer = nlp.initialize(lambda: examples)
    for _ in range(25):
        nlp.update(examples, sgd=optimizer)
    nlp.to_disk(folder)
    return cpa.Parser(str(folder))


def clause_by(parser):
    return parser.clauses([cpa.make_line("She ", "put", " it into boxes")])[0]


@pytest.mark.parametrize("tags", [PENN, ["PRON", "VERB", "PRON", "ADP", "NOUN"]])
def test_a_pipeline_with_universal_dependencies_is_converted(folder, tags):
    parser = trained(folder / "own", [1, 1, 1, 4, 1], "nsubj ROOT obj case obl", tags)
    assert cpa.frame_of(clause_by(parser)) == ("49", "into", "")


@pytest.mark.parametrize(
    ("labels", "tags", "language", "message"),
    [
        ("sb ROOT oa mo nk", PENN, "en", r"another scheme of relations \(mo, nk, oa, sb\)"),
        ("nsubj ROOT dobj prep pobj", ["PNP", "VVD", "PNP", "PRP", "NN2"], "en", "Penn"),
        ("nsubj ROOT dobj prep pobj", PENN, "nl", "language 'nl'"),
    ],
)
def test_a_pipeline_with_another_scheme_is_refused(folder, labels, tags, language, message):
    with pytest.raises(cpa.CpaError, match=message):
        clause_by(trained(folder / "own", [1, 1, 1, 1, 3], labels, tags, language))


def test_a_retrained_folder_gives_fresh_trees(folder):
    for head, on_verb in ((1, True), (2, False)):
        parser = trained(folder / "own", [1, 1, 1, head, 3], "nsubj ROOT dobj prep pobj")
        assert clause_by(parser).prepositionals[0].on_verb is on_verb


def test_what_cannot_be_parsed_is_named():
    with pytest.raises(cpa.CpaError, match="not installed"):
        cpa.Parser("en_no_such_model").clauses(example_lines(1))
    for name, cause in (("trf", "neither.*en_core_web_trf"), (".", "holds no spaCy model")):
        with pytest.raises(cpa.CpaError, match=cause):
            cpa.Parser(name).clauses(example_lines(1))
    with pytest.raises(cpa.CpaError, match="make_line"):
        cpa.Parser().clauses("She sold pears.")
