"""CoNLL-U, whose trees are used as they are."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile
from typing import Any

from cpa.corpus.measures import share
from cpa.corpus.normalising import normalise
from cpa.corpus.passages import (
    TOO_LONG,
    Passage,
    PassageKind,
    Sentence,
    TreebankWord,
    skipped_passage,
)
from cpa.io.streams import TextStream
from cpa.support import limits

_WORD_LINE = re.compile(
    r"\d+(?:[-.]\d+)?\t(?:[^\t]*\t){5}(?:\d+|_)\t[^\t\d][^\t]*\t[^\t]*\t[^\t]*\t*"
)
_RELATION = re.compile(r"\w\w")  # where there is no tree, the column has only `_`
_COLUMNS_TO_RELATION = 8
_MOST_BLOCK_LINES = limits.SENTENCE_CHARACTERS  # more words must make too long a sentence


def recognises(text: TextStream) -> bool:
    """Whether most lines, apart from comments, have the ten columns of CoNLL-U."""
    return share(_WORD_LINE.fullmatch(line) for line in text.sample if line[0] != "#") > 1 / 2


def passages(text: TextStream) -> Iterator[Passage]:
    """Each block of lines, with the empty line that ends it."""
    block: list[str] = []
    source = text.name
    is_overlong = False
    for number, line in enumerate(chain(text.pieces(), ["\n"]), 1):
        if line.isspace():
            if block:
                yield from _passage_of_block(block, source, is_overlong)
                block = []
                is_overlong = False
            continue
        if not block:
            source = f"{text.name}:{number}"
        if len(block) > _MOST_BLOCK_LINES:  # passed on in parts, to bound memory
            if not is_overlong:
                yield skipped_passage(TOO_LONG, source)
            yield Passage(PassageKind.VERBATIM, "".join(block), source)
            block = []
            is_overlong = True
        block.append(line)


def sentence(passage: Passage) -> Sentence:
    """The sentence of a block. One with no tree is tidied, as all text is before it is parsed.

    Raises ValueError if the block is no well-formed sentence.
    """
    written = sentence_as_written(passage)
    if any(_RELATION.match(word.relation) for word in written.words):
        return written
    return Sentence(normalise(written.text), written.source)


def sentence_as_written(passage: Passage) -> Sentence:
    """The sentence of a block with all its words, even if they have no tree.

    Raises ValueError if the block is no well-formed sentence.
    """
    from conllu import parse
    from conllu.exceptions import ParseException

    try:
        (tokens,) = parse(unicodedata.normalize("NFC", passage.text))
    except ParseException as error:
        raise ValueError(error) from None
    text, words = _text_and_words(tokens)
    if any(not -1 <= word.head < len(words) for word in words):
        raise ValueError("a head is outside the sentence")
    source = passage.source
    if sentence_id := tokens.metadata.get("sent_id"):
        file_name = source.rpartition(":")[0]
        source = f"{file_name}:{sentence_id}"
    return Sentence(text, source, tuple(words))


def _passage_of_block(block: list[str], source: str, is_overlong: bool) -> Iterator[Passage]:
    if not is_overlong:
        block = list(dropwhile(_is_title, block))
    if block:
        is_sentence = not is_overlong and any(map(_is_word_line, block))
        text = "".join(block).removesuffix("\n") + "\n\n"
        yield Passage(PassageKind.CONLLU if is_sentence else PassageKind.VERBATIM, text, source)


def _is_word_line(line: str) -> bool:
    return line[0] != "#" and ("\t" in line or line[0].isdigit())


def _is_title(line: str) -> bool:
    return line[0] != "#" and not _is_word_line(line)


def _text_and_words(tokens: Iterable[Any]) -> tuple[str, list[TreebankWord]]:
    """The text that a sentence's tokens spell, and its words, without ranges and empty nodes."""
    text = ""
    words: list[TreebankWord] = []
    range_end = 0  # the last word of the latest multiword token, such as `11-12`
    range_has_space_after = True
    for token in tokens:
        if len(token) < _COLUMNS_TO_RELATION:
            raise ValueError("too few columns")
        number = token["id"]
        has_space_after = (token.get("misc") or {}).get("SpaceAfter") != "No"
        if not isinstance(number, int):
            if number and number[1] == "-":
                range_end = number[2]
                range_has_space_after = has_space_after
            continue
        if number != len(words) + 1:
            raise ValueError("words out of order")
        word = TreebankWord(
            form=token["form"] or "",
            lemma=token["lemma"] or "",
            upos=token["upos"] or "",
            xpos=token["xpos"] or "",
            features=token["feats"] or {},
            head=(token["head"] or 0) - 1,
            relation=token["deprel"],
            start=len(text),
        )
        words.append(word)
        text += word.form
        is_joined = number < range_end or (number == range_end and not range_has_space_after)
        if has_space_after and not is_joined:
            text += " "
    return text.rstrip(), words
