"""CoNLL-U, whose trees are used as they are."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

from cpa.corpus.text import normalise
from cpa.corpus.texts import Passage, Sentence, Text, TreebankWord, share
from cpa.support import limits

_WORD_LINE = re.compile(
    r"\d+(?:[-.]\d+)?\t(?:[^\t]*\t){5}(?:\d+|_)\t[^\t\d][^\t]*\t[^\t]*\t[^\t]*\t*"
)


def recognises(text: Text) -> bool:
    return share(_WORD_LINE.fullmatch(line) for line in text.sample if line[0] != "#") > 1 / 2


def passages(text: Text) -> Iterator[Passage]:
    block: list[str] = []
    start, name = 1, text.name
    for number, line in enumerate(text.pieces(), 1):
        if not line.isspace():
            start = start if block else number
            if len(block) <= limits.SENTENCE_CHARACTERS:
                block.append(line)
        elif block:
            yield from _passage(block, f"{name}:{start}")
            block = []
    if block:
        yield from _passage(block, f"{name}:{start}")


def _passage(block: list[str], source: str) -> Iterator[Passage]:
    if any("\t" in line or line[0].isdigit() for line in block):  # not just comments or a title
        first = next(
            at
            for at, line in enumerate(block)
            if "\t" in line or line[0] == "#" or line[0].isdigit()
        )
        yield Passage("conllu", "".join(block[first:]), source)


def sentence(passage: Passage) -> Sentence:
    """Raises ValueError if the block is no well-formed sentence."""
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
    has_tree = any(re.match(r"\w\w", word.relation) for word in words)
    identifier = tokens.metadata.get("sent_id")
    source = f"{passage.source.rpartition(':')[0]}:{identifier}" if identifier else passage.source
    if not has_tree:
        return Sentence(normalise(text), source)
    return Sentence(text.rstrip(), source, tuple(words))
