"""Sense-tagged words with their vectors: SemCor's, and those of WordNet's example sentences."""

from __future__ import annotations

import argparse
import gzip
import json
import re
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from generate import open_wordnet

from cpa.cli.console import talking
from cpa.semantics.words.verbs import verb_forms
from cpa.senses.encoder import Encoder, Request
from cpa.support.parallel import batched
from cpa.support.progress import track

FITTED = Path(__file__).parent / "fitted"
EXAMPLES = "wordnet"  # in place of a document's name
Tagged = tuple[str, str, list[tuple[int, int, str]]]  # document, text, and spans with sense keys


@dataclass(frozen=True)
class Uses:
    keys: np.ndarray
    words: np.ndarray
    documents: np.ndarray
    vectors: np.ndarray

    def where(self, chosen: np.ndarray) -> Uses:
        return Uses(*(column[chosen] for column in vars(self).values()))


def semcor_sentences(path: Path) -> Iterator[Tagged]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for record in map(json.loads, file):
            yield record["doc"], record["text"], record["senses"]


def example_sentences(wordnet: Any) -> Iterator[Tagged]:
    for synset in (*wordnet.all_synsets("v"), *wordnet.all_synsets("n")):
        for text in synset.examples():
            for lemma in synset.lemmas():
                words = lemma.name().split("_")
                if synset.pos() == "v":
                    forms = "|".join(map(re.escape, sorted(verb_forms(words[0].lower()))))
                    shape = rf"\b(?:{forms})\b" + "".join(rf"(?=.*\b{w}\b)" for w in words[1:])
                else:
                    shape = rf"\b{re.escape(' '.join(words))}(?:e?s)?\b"
                if found := re.search(shape, text, re.I):
                    sentence = text[0].upper() + text[1:] + "." * text[-1].isalnum()
                    yield EXAMPLES, sentence, [(*found.span(), lemma.key())]
                    break


def _head(text: str, start: int, end: int, key: str) -> tuple[int, int]:
    """A verb's first word; a noun's last, or the last before `of`."""
    words = [word.span() for word in re.compile(r"\w+").finditer(text, start, end)]
    if not words or "%2" in key:
        return words[0] if words else (start, end)
    after = (at for at, span in enumerate(words) if at and text[slice(*span)] == "of")
    return words[next(after, len(words)) - 1]


def tagged_uses(semcor: Path, wordnet: Any, kept: Path) -> Uses:
    """Encoding takes some minutes, so the result is `kept` in a file for the next run."""
    if not kept.exists():
        sentences = [s for s in (*semcor_sentences(semcor), *example_sentences(wordnet)) if s[2]]
        rows, vectors = [], []
        for batch in track(list(batched(sentences, 4_000)), "Encoding"):
            requests = [
                Request(text, ((0, len(text)), *(_head(text, *sense) for sense in senses)))
                for _, text, senses in batch
            ]
            vectors += [own[1:] for own in Encoder(cached=False, threads=1).encode(requests)]
            for (document, text, senses), request in zip(batch, requests, strict=True):
                pairs = zip(senses, request.spans[1:], strict=True)
                rows += [(key, text[slice(*head)], document) for (*_, key), head in pairs]
        keys, words, documents = map(np.array, zip(*rows, strict=True))
        np.savez(kept, keys=keys, words=words, documents=documents, vectors=np.vstack(vectors))
    with np.load(kept) as stored:
        uses = Uses(**stored)
    return uses.where(uses.vectors.any(axis=1))


def from_arguments(description: str | None, main: Callable[[Uses, Any], None]) -> None:
    """Call a script's `main` with the uses and the WordNet database that its arguments name."""
    parser = argparse.ArgumentParser(description=description)
    for name in ("semcor", "wordnet", "vectors"):
        parser.add_argument(name, type=Path)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, talking():
        wordnet = open_wordnet(given.wordnet, Path(scratch))
        main(tagged_uses(given.semcor, wordnet, given.vectors), wordnet)
