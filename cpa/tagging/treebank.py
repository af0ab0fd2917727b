"""Tags as CoNLL-U. They go into the MISC column, under keys that start with `Cpa`."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from urllib.parse import quote

from cpa.corpus.texts import Passage, Sentence
from cpa.corpus.texts.treebank import sentence_as_written
from cpa.syntax.tree import Tree
from cpa.tagging.offsets import Alignment
from cpa.tagging.tags import Tag

_MISC, _EMPTY = 9, "_"
_OUR_KEYS = ("CpaVerb", "CpaPattern", "CpaConfidence", "CpaSlots", "CpaImplicature")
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
    rows = list(_rows(sentence.text, tree))
    _add_tags(rows, tree.starts, tags)
    return "\n".join([*comments, *map("\t".join, rows)]) + "\n\n"


def own_block(
    passage: Passage, sentence: Sentence, tags: Sequence[Tag], verbs: Collection[str]
) -> str:
    """A block of a CoNLL-U file as it was, but for the tags.

    These replace an earlier run's tags for the `verbs` that were looked for.
    """
    if passage.kind == "verbatim":
        return passage.text
    words = sentence.words
    if tags and not words:  # it has no tree, so its text was tidied before it was tagged
        written = sentence_as_written(passage)
        alignment = Alignment(written.text, [sentence.text])
        words, tags = written.words, [tag.moved(partial(alignment.span, 0)) for tag in tags]
    rows = [line.split("\t") for line in passage.text.split("\n")]
    word_rows = [row for row in rows if row[0].isdigit()]
    earlier = {f"CpaVerb={_escaped(verb)}" for verb in verbs}
    for row in word_rows:
        if len(row) > _MISC and not earlier.isdisjoint(row[_MISC].split("|")):
            _replace_our_keys(row, [])
    _add_tags(word_rows, [word.start for word in words], tags)
    return "\n".join(map("\t".join, rows))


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


def _add_tags(word_rows: list[list[str]], starts: Sequence[int], tags: Sequence[Tag]) -> None:
    # Of two tags for one word, the more confident comes first, and is kept.
    by_id = {bisect_right(starts, tag.start): tag for tag in reversed(tags)}
    for row in word_rows:
        if tag := by_id.get(int(row[0])):
            _replace_our_keys(row, _keys(tag, starts))


def _replace_our_keys(row: list[str], added: Sequence[str]) -> None:
    row += [_EMPTY] * (_MISC + 1 - len(row))
    present = [] if row[_MISC] in ("", _EMPTY) else row[_MISC].split("|")
    kept = [item for item in present if item.partition("=")[0] not in _OUR_KEYS]
    row[_MISC] = "|".join([*kept, *added]) or _EMPTY


def _keys(tag: Tag, starts: Sequence[int]) -> list[str]:
    slots = ",".join(
        f"{slot.name}:{bisect_right(starts, slot.start)}-{bisect_left(starts, slot.end)}"
        + f":{_escaped(slot.type)}" * bool(slot.type)
        for slot in tag.slots
    )
    values = {
        "CpaVerb": _escaped(tag.verb),
        "CpaPattern": _escaped(tag.pattern),
        "CpaConfidence": str(tag.confidence),
        "CpaSlots": slots,
        "CpaImplicature": _escaped(tag.implicature),
    }
    return [f"{key}={value}" for key, value in values.items() if value]


def _escaped(value: str) -> str:
    return _RESERVED.sub(lambda mark: quote(mark[0]), " ".join(value.split()))
