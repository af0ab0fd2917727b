"""Penn Treebank brackets. The words are read, and parsed afresh."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cpa.corpus.measures import share
from cpa.corpus.passages import Passage, PassageKind
from cpa.io.streams import TextStream
from cpa.support import limits

_LEAF = re.compile(r"\([^\sa-z()]+ [^\s()]+\)")
_MOST_BRACKETS_A_LEAF = 5
_TAGS_OF_NO_WORD = {"-NONE-", "-DFL-", "CODE", "ID", "META"}
_TRACE = re.compile(r"\*[\w?]*\*?(?:-\d+)?")
_ESCAPED = re.compile(r"\\([/*])")


def recognises(text: TextStream) -> bool:
    """Whether most lines start with a bracket, and enough brackets hold a tag and a word."""
    if share(line.lstrip()[0] in "()" for line in text.sample) <= 1 / 2:
        return False
    joined = " ".join(text.sample)
    return len(_LEAF.findall(joined)) > joined.count("(") / _MOST_BRACKETS_A_LEAF


def passages(text: TextStream) -> Iterator[Passage]:
    """Passages that each hold whole trees."""
    is_indented = any(line[0].isspace() for line in text.sample)
    has_a_tree_a_line = share(line.count("(") == line.count(")") for line in text.sample) > 1 / 2
    # Then a missing bracket costs only its own tree.
    first_column_starts_tree = is_indented or has_a_tree_a_line
    held = ""
    held_from = 1
    depth = 0
    number = 1
    starts_line = True
    for piece in text.pieces():
        starts_tree = first_column_starts_tree and starts_line and piece[0] == "("
        if held and (depth <= 0 or starts_tree or len(held) > limits.ROW_CHARACTERS):
            yield Passage(PassageKind.BRACKETS, held, f"{text.name}:{held_from}")
            held = ""
            depth = 0
        if not held:
            held_from = number
        if held or piece.lstrip().startswith("("):
            held += piece
            depth += piece.count("(") - piece.count(")")
        starts_line = piece.endswith("\n")
        if starts_line:
            number += 1
    if held:
        yield Passage(PassageKind.BRACKETS, held, f"{text.name}:{held_from}")


def sentence_texts(passage: Passage) -> list[str]:
    """The words of each tree in a passage. Raises ValueError if the brackets do not balance."""
    from nltk.tree import Tree

    try:
        tagged_sentences = [tree.pos() for tree in Tree.fromstring(f"(ALL {passage.text})")]
    except (AttributeError, RecursionError) as error:  # a word outside every tree
        raise ValueError(error) from None
    texts = []
    for tagged_words in tagged_sentences:
        words = [word for word, tag in tagged_words if _is_word(word, tag)]
        texts.append(_ESCAPED.sub(r"\1", " ".join(words)))
    return texts


def _is_word(leaf: str, tag: str) -> bool:
    return tag not in _TAGS_OF_NO_WORD and not _TRACE.fullmatch(leaf)
