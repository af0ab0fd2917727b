"""CoNLL-U, whose trees are used as they are."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from cpa.corpus.sources import Passage, Sentence, TreebankWord
from cpa.support import limits


def passages(lines: Iterable[str], name: str) -> Iterator[Passage]:
    block: list[str] = []
    start = 1
    for number, line in enumerate(lines, 1):
        if not line.isspace():
            start = start if block else number
            if len(block) <= limits.SENTENCE_CHARACTERS:
                block.append(line)
        elif block:
            yield Passage("conllu", "".join(block), f"{name}:{start}")
            block = []
    if block:
        yield Passage("conllu", "".join(block), f"{name}:{start}")


def sentence(passage: Passage) -> Sentence:
    """Raises ValueError if the block is no well-formed sentence."""
    from conllu import parse
    from conllu.exceptions import ParseException

    try:
        (tokens,) = parse(passage.text)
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
    return Sentence(text.rstrip(), source, tuple(words) if has_tree else ())
