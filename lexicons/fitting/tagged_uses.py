"""Sense-tagged words with their vectors: SemCor's, and those of WordNet's example sentences.

SemCor is read as gzipped JSON lines, one for each sentence. `senses` holds the start, the end and
the WordNet sense key of each tagged word:

    {"doc": "br-a01", "text": "She threw it.", "senses": [[4, 9, "throw%2:35:00::"]]}
"""

from __future__ import annotations

import argparse
import gzip
import json
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from nltk.corpus.reader.wordnet import Lemma, Synset, WordNetCorpusReader
from script_output import parser_with_output
from wordnet_database import is_verb_sense

from cpa.semantics.words.verbs import verb_forms
from cpa.senses.encoder import Encoder, EncodingRequest
from cpa.support.parallel import batched
from cpa.support.progress import track

WORDNET_EXAMPLES = "wordnet"  # stands in place of a document's name
ENCODED_AT_ONCE = 4_000
SAMPLED_USES_OF_A_SENSE = 7
_WORD = re.compile(r"\w+")


class TaggedSentence(NamedTuple):
    """A sentence, with the start, the end and the sense key of each of its tagged words."""

    document: str
    text: str
    senses: list[tuple[int, int, str]]


@dataclass(frozen=True)
class TaggedUses:
    """Uses of words, as four arrays with an item for each use.

    Attributes:
        keys: The sense keys.
        words: The words as they are written. Of a phrase, this is its head.
        documents: The names of the SemCor documents, or `WORDNET_EXAMPLES`, or another corpus.
        vectors: The encoder's vectors for the words.
    """

    keys: np.ndarray
    words: np.ndarray
    documents: np.ndarray
    vectors: np.ndarray

    def where(self, chosen: np.ndarray) -> TaggedUses:
        """The uses for which `chosen` is true."""
        return TaggedUses(
            keys=self.keys[chosen],
            words=self.words[chosen],
            documents=self.documents[chosen],
            vectors=self.vectors[chosen],
        )


def semcor_sentences(path: Path) -> Iterator[TaggedSentence]:
    """The sentences of SemCor that have a tagged word."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for record in map(json.loads, file):
            if record["senses"]:
                yield TaggedSentence(record["doc"], record["text"], record["senses"])


def example_sentences(wordnet: WordNetCorpusReader) -> Iterator[TaggedSentence]:
    """WordNet's examples of verbs and nouns, each tagged with the sense that it illustrates."""
    for synset in [*wordnet.all_synsets("v"), *wordnet.all_synsets("n")]:
        for example in synset.examples():
            sense = _illustrated_sense(synset, example)
            if sense:
                yield TaggedSentence(WORDNET_EXAMPLES, _as_sentence(example), [sense])


def wordnet_sentences(semcor: Path, wordnet: WordNetCorpusReader) -> Iterator[TaggedSentence]:
    """All the sentences that are tagged with WordNet's senses: SemCor's, and then the examples."""
    yield from semcor_sentences(semcor)
    yield from example_sentences(wordnet)


def _illustrated_sense(synset: Synset, example: str) -> tuple[int, int, str] | None:
    """The span and the sense key of the first of a synset's lemmas that the example has."""
    for lemma in synset.lemmas():
        match = re.search(_lemma_regex(lemma), example, re.IGNORECASE)
        if match:
            return match.start(), match.end(), lemma.key()
    return None


def _lemma_regex(lemma: Lemma) -> str:
    """A regular expression for any form of a verb, or for a noun in the singular or the plural."""
    words = lemma.name().split("_")
    if lemma.synset().pos() != "v":
        return rf"\b{re.escape(' '.join(words))}(?:e?s)?\b"
    verb, *particles = words
    forms = "|".join(map(re.escape, sorted(verb_forms(verb.lower()))))
    anywhere_later = "".join(rf"(?=.*\b{particle}\b)" for particle in particles)
    return rf"\b(?:{forms})\b{anywhere_later}"


def _as_sentence(example: str) -> str:
    """An example with a capital and a full stop, like the text that the encoder will meet."""
    sentence = example[0].upper() + example[1:]
    return f"{sentence}." if example[-1].isalnum() else sentence


def sample_of_verbs(sentences: Iterable[TaggedSentence]) -> list[TaggedSentence]:
    """Enough of the sentences to give each verb sense a few uses, with only their verbs tagged.

    The sample is the same at every run.
    """
    shuffled = list(sentences)
    random.Random(0).shuffle(shuffled)
    counts: Counter[str] = Counter()
    sample = []
    for document, text, senses in shuffled:
        verbs = [(start, end, key) for start, end, key in senses if is_verb_sense(key)]
        if any(counts[key] < SAMPLED_USES_OF_A_SENSE for _, _, key in verbs):
            counts.update(key for _, _, key in verbs)
            sample.append(TaggedSentence(document, text, verbs))
    return sample


def _head_span(text: str, start: int, end: int, key: str) -> tuple[int, int]:
    """The head of a tagged phrase: a verb's first word, and otherwise the last before any `of`."""
    words = list(_WORD.finditer(text, start, end))
    if not words:
        return start, end
    head = words[0]
    if not is_verb_sense(key):
        for word in words[1:]:
            if word.group() == "of":
                break
            head = word
    return head.span()


def encode_uses(sentences: list[TaggedSentence]) -> TaggedUses:
    """The tagged words of the sentences, with their vectors from the default encoder."""
    encoder = Encoder(cached=False, threads=1)
    keys, words, documents, vectors = [], [], [], []
    for batch in track(list(batched(sentences, ENCODED_AT_ONCE)), "Encoding"):
        requests = []
        for document, text, senses in batch:
            spans = [(0, len(text))]  # the whole sentence comes first, and its vector is dropped
            for start, end, key in senses:
                head_start, head_end = _head_span(text, start, end, key)
                spans.append((head_start, head_end))
                keys.append(key)
                words.append(text[head_start:head_end])
                documents.append(document)
            requests.append(EncodingRequest(text, tuple(spans)))
        vectors.extend(rows[1:] for rows in encoder.encode(requests))
    return TaggedUses(
        keys=np.array(keys),
        words=np.array(words),
        documents=np.array(documents),
        vectors=np.vstack(vectors),
    )


def kept_uses(vectors_file: Path, sentences: Iterable[TaggedSentence]) -> TaggedUses:
    """The uses that have a vector. Encoding takes minutes, so they are kept in `vectors_file`."""
    if not vectors_file.exists():
        np.savez(vectors_file, **vars(encode_uses(list(sentences))))
    with np.load(vectors_file) as arrays:
        uses = TaggedUses(**arrays)
    return uses.where(uses.vectors.any(axis=1))


def semcor_parser(description: str | None) -> argparse.ArgumentParser:
    """A parser for a script's arguments, of which the first are `semcor`, `wordnet` and `vectors`."""
    command_line = parser_with_output(description)
    command_line.add_argument("semcor", type=Path, help="SemCor, as gzipped JSON lines")
    command_line.add_argument("wordnet", type=Path, help="a WordNet 3.0 database folder")
    command_line.add_argument(
        "vectors", type=Path, help="an .npz file that keeps the encoded uses between runs"
    )
    return command_line
