"""CoNLL-U, whose trees are used as they are."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain, dropwhile

from cpa.corpus.text import normalise
from cpa.corpus.texts import Passage, Sentence, Text, TreebankWord, share
from cpa.corpus.texts.plain import TOO_LONG
from cpa.support import limits

_WORD_LINE = re.compile(
    r"\d+(?:[-.]\d+)?\t(?:[^\t]*\t){5}(?:\d+|_)\t[^\t\d][^\t]*\t[^\t]*\t[^\t]*\t*"
)


def recognises(text: Text) -> bool:
    return share(_WORD_LINE.fullmatch(line) for line in text.sample if line[0] != "#") > 1 / 2


def passages(text: Text) -> Iterator[Passage]:
    """Each block of lines, with the empty line that ends it."""
    block: list[str] = []
    source, is_overlong = text.name, False
    for number, line in enumerate(chain(text.pieces(), ["\n"]), 1):
        if not line.isspace():
            if not (block or is_overlong):
                source = f"{text.name}:{number}"
            if len(block) > limits.SENTENCE_CHARACTERS:  # passed on in parts, to bound memory
                if not is_overlong:
                    yield Passage("skipped", TOO_LONG, source)
                yield Passage("verbatim", "".join(block), source)
                block, is_overlong = [], True
            block.append(line)
        elif block:
            yield from _passage(block, source, is_overlong)
            block, is_overlong = [], False


def _passage(block: list[str], source: str, is_overlong: bool) -> Iterator[Passage]:
    if not is_overlong:
        block = list(dropwhile(_is_title, block))
    if block:
        is_sentence = not is_overlong and any(map(_is_word_line, block))
        text = "".join(block).removesuffix("\n") + "\n\n"
        yield Passage("conllu" if is_sentence else "verbatim", text, source)


def _is_word_line(line: str) -> bool:
    return line[0] != "#" and ("\t" in line or line[0].isdigit())


def _is_title(line: str) -> bool:
    return line[0] != "#" and not _is_word_line(line)


def sentence(passage: Passage) -> Sentence:
    """The sentence of a block. One with no tree is tidied, as all text is before it is parsed.

    Raises ValueError if the block is no well-formed sentence.
    """
    written = sentence_as_written(passage)
    if any(re.match(r"\w\w", word.relation) for word in written.words):
        return written
    return Sentence(normalise(written.text), written.source)


def sentence_as_written(passage: Passage) -> Sentence:
    """The sentence of a block with all its words, even if they have no tree."""
    from conllu import parse
    from conllu.exceptions import ParseException

    try:
        (tokens,) = parse(unicodedata.normalize("NFC", passage.text))
    except ParseException as error:
        raise ValueError(error) from None
    words: list[TreebankWord] = []
    text, joined_until, glued = "", 0, False
    for token in tokens:
        if len(token) < 8:
            raise ValueError("too few columns")
        no_space = (token.get("misc") or {}).get("SpaceAfter") == "No"
        if not isinstance(token["id"], int):
            if token["id"] and token["id"][1] == "-":
                joined_until, glued = token["id"][2], no_space
            continue
        if token["id"] != len(words) + 1:
            raise ValueError("words out of order")
        head = token["head"]
        columns = (token[key] or "" for key in ("form", "lemma", "upos", "xpos"))
        form, lemma, upos, xpos = columns
        features, relation = token["feats"] or {}, token["deprel"]
        words.append(
            TreebankWord(form, lemma, upos, xpos, features, (head or 0) - 1, relation, len(text))
        )
        within = token["id"] < joined_until or (token["id"] == joined_until and glued)
        text += form + ("" if no_space or within else " ")
    if any(not -1 <= word.head < len(words) for word in words):
        raise ValueError("a head is outside the sentence")
    identifier = tokens.metadata.get("sent_id")
    source = f"{passage.source.rpartition(':')[0]}:{identifier}" if identifier else passage.source
    return Sentence(text.rstrip(), source, tuple(words))
