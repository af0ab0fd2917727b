"""Cutting a string into sentences to tag, and placing their tags back in the string."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from cpa.corpus.corpora import Skipped
from cpa.corpus.passages import Sentence
from cpa.corpus.sentences import sentences_of
from cpa.corpus.texts.prose import passages_of_document
from cpa.tagging.offsets import Alignment
from cpa.tagging.tags import Tag


def sentences_in(text: str, source: str, skipped: Skipped) -> list[Sentence]:
    """The tidied sentences of a text. The pieces that cannot be used are counted in `skipped`."""
    sentences: list[Sentence] = []
    skipped_pieces: list[tuple[str, str]] = []
    for passage in passages_of_document(text, source):
        sentences += sentences_of(passage, skipped_pieces)
    skipped.add(skipped_pieces)
    return sentences


def placed_in_text(
    text: str, sentences: Sequence[Sentence], tags_by_sentence: Sequence[Sequence[Tag]]
) -> list[Tag]:
    """The tags of a text's sentences, with their offsets moved into the text as it was given."""
    if not any(tags_by_sentence):
        return []
    alignment = Alignment(text, [sentence.text for sentence in sentences])
    placed = []
    for position, tags in enumerate(tags_by_sentence):
        placed += [tag.moved(partial(alignment.span, position)) for tag in tags]
    return placed
