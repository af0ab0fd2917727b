"""Tags as CoNLL-U. They go into the MISC column, under keys that start with `Cpa`."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from cpa.corpus.texts import Sentence
from cpa.syntax.tree import Tree
from cpa.tagging.tags import Tag

_OURS, _MISC, _EMPTY = "Cpa", 9, "_"
_RESERVED = re.compile(r"[%|=,:]|[^\S ]")  # in a value; these are written as in a URL
_UNIVERSAL = {
    "NNP": "PROPN", "NN": "NOUN", "VB": "VERB", "MD": "AUX", "JJ": "ADJ", "AFX": "ADJ", "RB": "ADV",
    "WRB": "ADV", "PRP": "PRON", "WP": "PRON", "WDT": "PRON", "EX": "PRON", "DT": "DET",
    "PDT": "DET", "IN": "ADP", "RP": "ADP", "TO": "PART", "POS": "PART", "CC": "CCONJ", "CD": "NUM",
    "UH": "INTJ", "$": "SYM", "SYM": "SYM", "FW": "X", "LS": "X", "XX": "X", "ADD": "X",
}  # fmt: skip
_BY_RELATION = {"aux": "AUX", "auxpass": "AUX", "mark": "SCONJ"}


def parsed_block(sentence: Sentence, tree: Tree, tags: Sequence[Tag]) -> str:
    """A sentence with our parser's tree, whose relations are spaCy's. It has no `sent_id` yet."""
    comments = [f"# source = {' '.join(sentence.source.split())}", f"# text = {sentence.text}"]
    return _tagged([*([c] for c in comments), *_rows(sentence.text, tree)], tree.starts, tags)


def own_block(block: str, sentence: Sentence, tags: Sequence[Tag]) -> str:
    """A treebank's sentence as it was, but for the tags, which replace those of an earlier run."""
    rows = [line.split("\t") for line in block.split("\n") if line]
    return _tagged(rows, [word.start for word in sentence.words], tags)


def _rows(text: str, tree: Tree) -> Iterator[list[str]]:
    root = next(at for at, head in enumerate(tree.heads) if head == at)
    for at, (head, label, tag) in enumerate(zip(tree.heads, tree.labels, tree.tags, strict=True)):
        if head == at:  # the format allows one root
            head, label = (-1, "root") if at == root else (root, "parataxis")
        start, end = tree.span(at)
        yield [
            str(at + 1), text[start:end], tree.lemmas[at] or _EMPTY, _word_class(tag, label), tag,
            _EMPTY, str(head + 1), label, _EMPTY,
            "SpaceAfter=No" if text[end : end + 1].strip() else _EMPTY,
        ]  # fmt: skip


def _word_class(tag: str, label: str) -> str:
    by_tag = next((own for start, own in _UNIVERSAL.items() if tag.startswith(start)), "PUNCT")
    return by_tag if by_tag == "PART" else _BY_RELATION.get(label, by_tag)


def _tagged(rows: list[list[str]], starts: Sequence[int], tags: Sequence[Tag]) -> str:
    # Of two tags for one word, the more confident comes first, and is kept.
    by_word = {bisect_right(starts, tag.start): tag for tag in reversed(tags)}
    for row in rows:
        if row[0].isdigit():
            row += [_EMPTY] * (_MISC + 1 - len(row))
            kept = [own for own in row[_MISC].split("|") if not own.startswith(_OURS)]
            added = _keys(tag, starts) if (tag := by_word.get(int(row[0]))) else []
            row[_MISC] = "|".join(own for own in (*kept, *added) if own != _EMPTY) or _EMPTY
    return "".join("\t".join(row) + "\n" for row in rows) + "\n"


def _keys(tag: Tag, starts: Sequence[int]) -> list[str]:
    slots = ",".join(
        f"{slot.name}:{bisect_right(starts, slot.start)}-{bisect_left(starts, slot.end)}"
        + f":{_escaped(slot.type)}" * bool(slot.type)
        for slot in tag.slots
    )
    values = {
        "Verb": _escaped(tag.verb),
        "Pattern": _escaped(tag.pattern),
        "Confidence": str(tag.confidence),
        "Slots": slots,
        "Implicature": _escaped(tag.implicature),
    }
    return [f"{_OURS}{key}={value}" for key, value in values.items() if value]


def _escaped(value: str) -> str:
    return _RESERVED.sub(lambda mark: quote(mark[0]), " ".join(value.split()))
