"""A spaCy pipeline run faster, with the same annotations.

The speed-ups reach into spaCy, which may change. So each is used only where the pipeline has the
shape that it expects, and only if it annotates a few sentences as spaCy's own component does.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from spacy.matcher import Matcher
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from thinc.api import NumpyOps

from cpa.support.progress import log

_CACHED_TYPES = 100_000
_BLOCK_ROWS = 512  # small enough that a layer's intermediate arrays stay in the processor's cache
_ASSIGNED = ["POS", "MORPH", "LEMMA"]
_COMPARED = [*_ASSIGNED, "TAG", "DEP", "HEAD", "ENT_TYPE"]
_ROUNDING = 1e-3
_PROBES = (
    "Ann's geese weren't thrown out of the U.S. in 1984, I think.",
    "Let's see who has been  feeding them.",
)
Step = Callable[[list[Any]], object]


class FastPipeline:
    """`first` are steps to take before the pipeline's own components."""

    def __init__(self, nlp: Any, *first: Step) -> None:
        self.nlp, self._first = nlp, first
        self.speedups: list[str] = []  # the components that have been replaced
        if isinstance(nlp.tokenizer, Tokenizer):
            nlp.tokenizer.max_cache_size = 2 * _CACHED_TYPES  # spaCy stops at 10,000 words
        self._steps = {name: _stock(component) for name, component in nlp.pipeline}
        expected = self(_PROBES)
        ops = NumpyOps(use_blis=False)  # NumPy's BLAS multiplies faster than BLIS
        for _, component in nlp.pipeline:
            for layer in getattr(getattr(component, "model", None), "walk", tuple)():
                layer.ops = ops if isinstance(layer.ops, NumpyOps) else layer.ops
        self._try(_TokenVectors, ["tok2vec"], expected)
        self._try(_Attributes, ["attribute_ruler", "lemmatizer"], expected)

    def _try(self, speedup: Any, replaced: list[str], expected: list[Any]) -> None:
        before, names = self._steps, list(self._steps)
        if not any(names[at : at + len(replaced)] == replaced for at in range(len(names))):
            return
        try:
            if not speedup.fits(self.nlp):
                return
            self._steps = {name: before[name] for name in names if name not in replaced[1:]}
            self._steps[replaced[0]] = speedup(self.nlp)
            is_faithful = all(map(_alike, self(_PROBES), expected))
        except Exception:  # spaCy's insides have changed, in whatever way
            is_faithful = False
        if is_faithful:
            self.speedups += replaced
        else:
            self._steps = before
            log.info(
                f"Parsing more slowly: the speed-up of {replaced[0]} does not suit this spaCy."
            )

    def __call__(self, texts: Sequence[str]) -> list[Any]:
        docs = [self.nlp.make_doc(text) for text in texts]
        if filled := [doc for doc in docs if len(doc)]:
            for step in (*self._first, *self._steps.values()):
                step(filled)
        return docs


def _alike(ours: Any, theirs: Any) -> bool:
    return (
        np.array_equal(ours.to_array(_COMPARED), theirs.to_array(_COMPARED))
        and ours.tensor.shape == theirs.tensor.shape
        and np.allclose(ours.tensor, theirs.tensor, atol=_ROUNDING)
    )


def _stock(component: Any) -> Step:
    if hasattr(component, "pipe"):
        return lambda docs: list(component.pipe(docs, batch_size=len(docs)))
    return lambda docs: [component(doc) for doc in docs]


def _keys(docs: list[Any], attributes: list[str]) -> list[bytes]:
    """One hashable key for each token."""
    values = np.concatenate([doc.to_array(attributes) for doc in docs])
    return values.view(f"V{values.itemsize * len(attributes)}").ravel().tolist()


def _unpacked(keys: list[bytes]) -> np.ndarray:
    return np.frombuffer(b"".join(keys), dtype=np.uint64).reshape(len(keys), -1)


class _TokenVectors:
    """tok2vec with embeddings computed once for each word type, and its encoder in NumPy."""

    @staticmethod
    def fits(nlp: Any) -> bool:
        model = nlp.config["components"]["tok2vec"]["model"]
        embed, encode = model.get("embed", {}), model.get("encode", {})
        return (
            embed.get("@architectures") == "spacy.MultiHashEmbed.v2"
            and set(embed["attrs"]) <= {"NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE"}
            and encode.get("@architectures") == "spacy.MaxoutWindowEncoder.v2"
            and encode["window_size"] == 1
        )

    def __init__(self, nlp: Any) -> None:
        model = nlp.get_pipe("tok2vec").model
        self.vocab, self.embed = nlp.vocab, model.get_ref("embed")
        self.width = model.get_dim("nO")
        layers = list(model.get_ref("encode").walk(order="dfs_pre"))
        maxouts = (layer for layer in layers if layer.name == "maxout")
        norms = (layer for layer in layers if layer.name == "layernorm")
        self.layers = [
            (
                np.ascontiguousarray(
                    maxout.get_param("W").transpose(1, 0, 2).reshape(-1, 3 * self.width)
                ),
                maxout.get_param("b").T.reshape(-1, 1).copy(),
                norm.get_param("G")[:, None],
                norm.get_param("b")[:, None],
            )
            for maxout, norm in zip(maxouts, norms, strict=True)
        ]
        self.rows: dict[bytes, int] = {}
        self.table = np.zeros((0, self.width), dtype=np.float32)

    def __call__(self, docs: list[Any]) -> None:
        embedded = self._embedded(_keys(docs, ["ORTH", "NORM", "SPACY"]))
        # As in spaCy, zero rows as deep as the encoder keep the documents apart.
        lengths, depth = np.array([len(doc) for doc in docs]), len(self.layers)
        places = np.arange(len(embedded)) + depth * np.repeat(np.arange(1, len(docs) + 1), lengths)
        padded = np.zeros((self.width, places[-1] + 1 + depth), dtype=np.float32)
        padded[:, places] = embedded.T
        blocks = range(0, padded.shape[1] - 2 * depth, _BLOCK_ROWS)
        encoded = np.hstack(
            [self._encoded(padded[:, at : at + _BLOCK_ROWS + 2 * depth]) for at in blocks]
        )
        vectors = np.ascontiguousarray(encoded.T[places - depth])
        for doc, tensor in zip(docs, np.split(vectors, np.cumsum(lengths)[:-1]), strict=True):
            doc.tensor = tensor

    def _embedded(self, keys: list[bytes]) -> np.ndarray:
        if len(self.rows) > _CACHED_TYPES:
            self.rows.clear()
        if new := [key for key in dict.fromkeys(keys) if key not in self.rows]:
            columns = _unpacked(new)
            words = [self.vocab.strings[orth] for orth in columns[:, 0].tolist()]
            types = Doc(self.vocab, words=words, spaces=columns[:, 2].astype(bool).tolist())
            types.from_array(["NORM"], columns[:, 1:2].copy())
            start, end = len(self.rows), len(self.rows) + len(new)
            if end > len(self.table):
                self.table = np.resize(self.table, (end + end // 4, self.width))
            self.table[start:end] = self.embed.predict([types])[0]
            self.rows.update(zip(new, range(start, end), strict=True))
        return self.table[list(map(self.rows.__getitem__, keys))]

    def _encoded(self, block: np.ndarray) -> np.ndarray:
        """One token in each column. Every layer uses up a column at either edge."""
        for weights, bias, gain, shift in self.layers:
            middle = block[:, 1:-1]
            pieces = weights @ np.vstack((block[:, :-2], middle, block[:, 2:]))
            pieces += bias
            block = pieces.reshape(-1, *middle.shape).max(axis=0)
            block -= block.mean(axis=0)
            block *= (np.einsum("ij,ij->j", block, block) / self.width + 1e-8) ** -0.5
            block *= gain
            block += shift
            block += middle
        return block


class _Attributes:
    """The attribute ruler and the lemmatiser, run once for each word, tag and label."""

    @staticmethod
    def fits(nlp: Any) -> bool:
        tests = [token for pattern in _rule_patterns(nlp) for token in pattern]
        words = [test["LOWER"] for test in tests if isinstance(test.get("LOWER"), dict)]
        return (
            getattr(nlp.get_pipe("lemmatizer"), "mode", "") == "rule"
            and all(test.keys() <= {"TAG", "DEP", "LOWER", "IS_SPACE"} for test in tests)
            and all(test.keys() <= {"IN", "REGEX"} for test in words)
        )

    def __init__(self, nlp: Any) -> None:
        self.vocab, self.ruler = nlp.vocab, nlp.get_pipe("attribute_ruler")
        self.lemmatizer = nlp.get_pipe("lemmatizer")
        index = self.lemmatizer.lookups.get_table("lemma_index")
        for part in list(index):
            index[part] = frozenset(index[part])  # spaCy searches these as lists
        patterns = _rule_patterns(nlp)
        self.named = _word_test([token for pattern in patterns for token in pattern])
        # A document that a rule over several tokens matches goes the stock way.
        longer = [pattern for pattern in patterns if len(pattern) > 1]
        self.longer = Matcher(nlp.vocab)
        self.longer.add("longer", longer)
        self.ends_longer = _word_test([pattern[-1] for pattern in longer])
        self.always_check = any("LOWER" not in pattern[-1] for pattern in longer)
        self.ruled: dict[tuple[str, int, int], list[int]] = {}
        self.known: dict[bytes, tuple[int, ...]] = {}

    def __call__(self, docs: list[Any]) -> None:
        keys = _keys(docs, ["ORTH", "TAG", "DEP"])
        if len(self.known) > 2 * _CACHED_TYPES:
            self.known.clear()
            self.lemmatizer.cache.clear()
        if new := [key for key in dict.fromkeys(keys) if key not in self.known]:
            self._learn(new)
        values = np.array(list(map(self.known.__getitem__, keys)), dtype=np.uint64)
        for doc, own in zip(
            docs, np.split(values, np.cumsum([len(d) for d in docs])[:-1]), strict=True
        ):
            if own[:, 3].any() and (doc.to_array("IS_SPACE").any() or self.longer(doc)):
                self.lemmatizer(self.ruler(doc))
            else:
                doc.from_array(_ASSIGNED, own[:, :3])

    def _learn(self, keys: list[bytes]) -> None:
        columns = _unpacked(keys).tolist()
        words = [self.vocab.strings[orth] for orth, _, _ in columns]
        # To the ruler, all the words that no rule names are alike.
        kinds = [
            (word if self.named(word.lower()) else "word", tag, label)
            for word, (_, tag, label) in zip(words, columns, strict=True)
        ]
        if new := [kind for kind in dict.fromkeys(kinds) if kind not in self.ruled]:
            doc = Doc(self.vocab, words=[word for word, _, _ in new])
            doc.from_array(["TAG", "DEP"], np.array([kind[1:] for kind in new], dtype=np.uint64))
            self.ruler.set_annotations(doc, [m for m in self.ruler.match(doc) if m[3] - m[2] == 1])
            self.ruled.update(zip(new, doc.to_array(_ASSIGNED).tolist(), strict=True))
        doc = Doc(self.vocab, words=words)
        doc.from_array(_ASSIGNED, np.array([self.ruled[kind] for kind in kinds], dtype=np.uint64))
        assigned = self.lemmatizer(doc).to_array(_ASSIGNED).tolist()
        for key, word, values in zip(keys, words, assigned, strict=True):
            watched = self.always_check or word.isspace() or self.ends_longer(word.lower())
            self.known[key] = (*values, bool(watched))


def _rule_patterns(nlp: Any) -> list[list[dict[str, Any]]]:
    return [
        pattern for rule in nlp.get_pipe("attribute_ruler").patterns for pattern in rule["patterns"]
    ]


def _word_test(tokens: list[dict[str, Any]]) -> Callable[[str], object]:
    """Whether any of these token patterns singles out a word."""
    tests = [token["LOWER"] for token in tokens if "LOWER" in token]
    tests = [test if isinstance(test, dict) else {"IN": [test]} for test in tests]
    words = {word for test in tests for word in test.get("IN", ())}
    shapes = re.compile("|".join(test["REGEX"] for test in tests if "REGEX" in test) or "$^")
    return lambda word: word in words or shapes.search(word)
