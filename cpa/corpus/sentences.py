"""Cutting the passages of a corpus into normalised sentences."""

from __future__ import annotations

from collections.abc import Iterator

from cpa.corpus.markup import paragraphs
from cpa.corpus.normalising import normalise
from cpa.corpus.passages import TOO_LONG, Passage, PassageKind, Sentence
from cpa.corpus.sentence_ends import sentence_spans
from cpa.corpus.texts import brackets, treebank
from cpa.support import limits

NOT_TEXT = "\ufffd"  # what decoding leaves of a byte that is not text


def sentences_of(passage: Passage, skipped: list[tuple[str, str]]) -> list[Sentence]:
    """The usable sentences of a passage. For the others, a reason and a source go in `skipped`."""
    if passage.kind == PassageKind.SKIPPED:
        skipped.append((passage.text, passage.source))
        return []
    try:
        sentences = _all_sentences(passage)
    except ValueError:
        is_conllu = passage.kind == PassageKind.CONLLU
        skipped.append(
            ("malformed CoNLL-U" if is_conllu else "unbalanced brackets", passage.source)
        )
        return []
    usable = []
    for sentence in sentences:
        if len(sentence.text) > limits.SENTENCE_CHARACTERS:
            skipped.append((TOO_LONG, sentence.source))
        elif NOT_TEXT in sentence.text:
            skipped.append(("bytes that are not text", sentence.source))
        else:
            usable.append(sentence)
    return usable


def _all_sentences(passage: Passage) -> list[Sentence]:
    """Raises ValueError for a tree that is not well formed."""
    if passage.kind == PassageKind.VERBATIM:
        return []
    if passage.kind == PassageKind.CONLLU:
        return [treebank.sentence(passage)]
    if passage.kind == PassageKind.BRACKETS:
        parts = brackets.sentence_texts(passage)
    else:
        parts = paragraphs(passage.text.replace("\0", NOT_TEXT))
    texts: list[str] = []
    for part in map(normalise, parts):
        if passage.kind == PassageKind.TEXT:
            texts += _cut_at_sentence_ends(part)
        else:
            texts.append(part)
    return [Sentence(text, passage.source) for text in texts if text]


def _cut_at_sentence_ends(text: str) -> Iterator[str]:
    # Where capitals are missing, or show no end for too long, any full stop ends a sentence.
    for start, end in sentence_spans(text, needs_capital=not text.islower()):
        sentence = text[start:end]
        if len(sentence) <= limits.SENTENCE_CHARACTERS:
            yield sentence
        else:
            for part_start, part_end in sentence_spans(sentence, needs_capital=False):
                yield sentence[part_start:part_end]
