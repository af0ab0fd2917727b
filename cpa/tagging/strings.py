"""Cutting a string into sentences to tag, and placing their tags back in the string."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial

from cpa.corpus.corpora import Skipped
from cpa.corpus.measures import is_function_word
from cpa.corpus.passages import Sentence
from cpa.corpus.sentences import sentences_of
from cpa.corpus.texts.line_breaks import is_wrapped
from cpa.corpus.texts.prose import passages_of_document
from cpa.semantics.words.nouns import noun_bases
from cpa.semantics.words.verbs import verb_bases
from cpa.tagging.offsets import Alignment
from cpa.tagging.tags import Tag

_SURROGATE = re.compile("[\ud800-\udfff]")  # half an emoji, as a text that was cut short may have
# A single line break after a word or a comma, and before a word.
_LINE_BREAK = re.compile(r"\b(?P<word>\w+,?)[ \t]*\r?\n(?=[ \t]*(?P<initial>\w))")


def sentences_in(text: str, source: str, skipped: Skipped) -> list[Sentence]:
    """The tidied sentences of a text. The pieces that cannot be used are counted in `skipped`."""
    sentences: list[Sentence] = []
    skipped_pieces: list[tuple[str, str]] = []
    for passage in passages_of_document(_with_sentences_unbroken(_encodable(text)), source):
        sentences += sentences_of(passage, skipped_pieces)
    skipped.add(skipped_pieces)
    return sentences


def placed_in_text(
    text: str, sentences: Sequence[Sentence], tags_by_sentence: Sequence[Sequence[Tag]]
) -> list[Tag]:
    """The tags of a text's sentences, with their offsets moved into the text as it was given."""
    if not any(tags_by_sentence):
        return []
    alignment = Alignment(_encodable(text), [sentence.text for sentence in sentences])
    placed = []
    for position, tags in enumerate(tags_by_sentence):
        placed += [tag.moved(partial(alignment.span, position)) for tag in tags]
    return placed


def _encodable(text: str) -> str:
    """The text with a space for each lone surrogate, so that every offset stays as it was."""
    return _SURROGATE.sub(" ", text)


def _with_sentences_unbroken(text: str) -> str:
    """The text with a space for each line break that is inside a sentence."""
    lines = [line.rstrip() for line in text.splitlines() if line.strip()]
    if len(lines) < 2 or is_wrapped(lines):  # wrapped lines are joined as a file's are
        return text
    if text.islower() and "." not in text:  # only the line breaks show where its sentences end
        return text
    return _LINE_BREAK.sub(_space_inside_sentence, text)


def _space_inside_sentence(line_break: re.Match[str]) -> str:
    """Before a capital, the break may end a heading. It does not after `the` or `threw`."""
    word = line_break["word"]
    is_only_verb = verb_bases(word) and not noun_bases(word)
    cannot_end_heading = word.endswith(",") or is_function_word(word) or is_only_verb
    if line_break["initial"].islower() or (word.islower() and cannot_end_heading):
        return f"{word} "
    return line_break[0]
