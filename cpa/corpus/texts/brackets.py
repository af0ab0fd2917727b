"""Penn Treebank brackets. The words are read, and parsed afresh."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cpa.corpus.texts import Passage, Text, share
from cpa.support import limits

_LEAF = re.compile(r"\([^\sa-z()]+ [^\s()]+\)")
_NOT_WORDS = {"-NONE-", "-DFL-", "CODE", "ID", "META"}
_TRACE = re.compile(r"\*[\w?]*\*?(?:-\d+)?")
_ESCAPED = re.compile(r"\\([/*])")


def recognises(text: Text) -> bool:
    opens = share(line.lstrip()[0] in "()" for line in text.sample)
    joined = " ".join(text.sample)
    return opens > 1 / 2 and len(_LEAF.findall(joined)) > joined.count("(") / 5


def passages(text: Text) -> Iterator[Passage]:
    """A passage holds whole trees. A bracket in the first column always starts a new one."""
    held, depth, start, number = "", 0, 1, 1
    is_indented = any(line[0].isspace() for line in text.sample)
    one_a_line = share(line.count("(") == line.count(")") for line in text.sample) > 1 / 2
    starts_line = True
    for piece in text.pieces():
        restarts = starts_line and piece[0] == "(" and (is_indented or one_a_line)
        if held and (depth <= 0 or restarts or len(held) > limits.ROW_CHARACTERS):
            yield Passage("brackets", held, f"{text.name}:{start}")
            held, depth = "", 0
        if held or piece.lstrip().startswith("("):
            start = start if held else number
            held += piece
            depth += piece.count("(") - piece.count(")")
        starts_line = piece.endswith("\n")
        number += starts_line
    if held:
        yield Passage("brackets", held, f"{text.name}:{start}")


def sentences(passage: Passage) -> list[str]:
    """Raises ValueError if the brackets do not balance."""
    from nltk.tree import Tree

    try:
        trees = [tree.pos() for tree in Tree.fromstring(f"(ALL {passage.text})")]
    except (AttributeError, RecursionError) as error:  # a word outside every tree
        raise ValueError(error) from None
    words = (
        [w for w, tag in tree if tag not in _NOT_WORDS and not _TRACE.fullmatch(w)]
        for tree in trees
    )
    return [_ESCAPED.sub(r"\1", " ".join(sentence)) for sentence in words]
