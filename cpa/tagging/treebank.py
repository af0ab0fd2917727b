"""Tags as CoNLL-U. They go into the MISC column, under keys that start with `Cpa`."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Sequence
from functools import partial
from urllib.parse import quote

from cpa.corpus.passages import Passage, PassageKind, Sentence
from cpa.corpus.texts.treebank import sentence_as_written
from cpa.syntax.tree import Tree
from cpa.tagging.offsets import Alignment
from cpa.tagging.tags import BrokenSlot, FilledSlot, Tag

_ID, _MISC = 0, 9  # the positions of two columns
_EMPTY = "_"
_OUR_KEYS = (
    "CpaVerb",
    "CpaPattern",
    "CpaConfidence",
    "CpaSlots",
    "CpaImplicature",
    "CpaVerdict",
    "CpaBroken",
)
_RESERVED = re.compile(r"[%|=,:]|[^\S ]")  # in a value; these are written as in a URL
# The universal part of speech, by how a Penn Treebank tag starts. The first that fits is taken.
_UPOS_BY_TAG = {
    "NNP": "PROPN", "NN": "NOUN", "VB": "VERB", "MD": "AUX", "JJ": "ADJ", "AFX": "ADJ", "RB": "ADV",
    "WRB": "ADV", "PRP": "PRON", "WP": "PRON", "WDT": "PRON", "EX": "PRON", "DT": "DET",
    "PDT": "DET", "IN": "ADP", "RP": "ADP", "TO": "PART", "POS": "PART", "CC": "CCONJ", "CD": "NUM",
    "UH": "INTJ", "$": "SYM", "SYM": "SYM", "FW": "X", "LS": "X", "XX": "X", "ADD": "X",
}  # fmt: skip
_UPOS_BY_RELATION = {"aux": "AUX", "auxpass": "AUX", "mark": "SCONJ"}


def parsed_block(sentence: Sentence, tree: Tree, tags: Sequence[Tag]) -> str:
    """A sentence with our parser's tree, whose relations are spaCy's. It has no `sent_id` yet."""
    comments = [f"# source = {' '.join(sentence.source.split())}", f"# text = {sentence.text}"]
    rows = _word_rows(sentence.text, tree)
    _add_tags(rows, tree.starts, tags)
    return "\n".join([*comments, *map("\t".join, rows)]) + "\n\n"


def retagged_block(
    passage: Passage, sentence: Sentence, tags: Sequence[Tag], verbs: Collection[str]
) -> str:
    """A block of a CoNLL-U file as it was, but for the tags.

    These replace an earlier run's tags for the `verbs` that were looked for.
    """
    if passage.kind is PassageKind.VERBATIM:
        return passage.text
    words = sentence.words
    if tags and not words:  # it has no tree, so its text was tidied before it was tagged
        written = sentence_as_written(passage)
        alignment = Alignment(written.text, [sentence.text])
        words = written.words
        tags = [tag.moved(partial(alignment.span, 0)) for tag in tags]
    rows = [line.rstrip(" ").split("\t") for line in passage.text.split("\n")]
    word_rows = [row for row in rows if row[_ID].isdigit()]
    _remove_tags(word_rows, verbs)
    _add_tags(word_rows, [word.start for word in words], tags)
    return "\n".join(map("\t".join, rows))


def _word_rows(text: str, tree: Tree) -> list[list[str]]:
    """The ten cells of each word of a tree."""
    roots = [word for word, head in enumerate(tree.heads) if head == word]
    rows = []
    for word, tag in enumerate(tree.tags):
        if word == roots[0]:
            head_id, relation = 0, "root"
        elif word in roots:  # the format allows only one
            head_id, relation = roots[0] + 1, "parataxis"
        else:
            head_id, relation = tree.heads[word] + 1, tree.labels[word]
        start, end = tree.span(word)
        cells = {
            "ID": str(word + 1),
            "FORM": text[start:end],
            "LEMMA": tree.lemmas[word] or _EMPTY,
            "UPOS": _upos(tag, relation),
            "XPOS": tag,
            "FEATS": _EMPTY,
            "HEAD": str(head_id),
            "DEPREL": relation,
            "DEPS": _EMPTY,
            "MISC": "SpaceAfter=No" if text[end : end + 1].strip() else _EMPTY,
        }
        rows.append(list(cells.values()))
    return rows


def _upos(tag: str, relation: str) -> str:
    """A word's universal part of speech."""
    fitting = [upos for start, upos in _UPOS_BY_TAG.items() if tag.startswith(start)]
    by_tag = fitting[0] if fitting else "PUNCT"
    if by_tag == "PART":  # an infinitive's `to` is one, although its relation is `aux`
        return by_tag
    return _UPOS_BY_RELATION.get(relation, by_tag)


def _remove_tags(word_rows: list[list[str]], verbs: Collection[str]) -> None:
    """Take an earlier run's tags for these verbs out of the rows."""
    verb_items = {f"CpaVerb={_escaped(verb)}" for verb in verbs}
    for row in word_rows:
        if len(row) > _MISC and verb_items.intersection(row[_MISC].split("|")):
            _replace_our_items(row, [])


def _add_tags(word_rows: list[list[str]], word_starts: Sequence[int], tags: Sequence[Tag]) -> None:
    """Put each tag into the row of its verb."""
    by_word_id: dict[int, Tag] = {}
    for tag in tags:
        # Of two tags for one word, the more confident comes first, and is kept.
        by_word_id.setdefault(bisect_right(word_starts, tag.start), tag)
    for row in word_rows:
        word_id = int(row[_ID])
        if word_id in by_word_id:
            _replace_our_items(row, _misc_items(by_word_id[word_id], word_starts))


def _replace_our_items(row: list[str], items: Sequence[str]) -> None:
    """Put `key=value` items into a row's MISC cell, in place of any with our keys."""
    while len(row) <= _MISC:
        row.append(_EMPTY)
    present = [] if row[_MISC] in ("", _EMPTY) else row[_MISC].split("|")
    kept = [item for item in present if item.partition("=")[0] not in _OUR_KEYS]
    row[_MISC] = "|".join([*kept, *items]) or _EMPTY


def _misc_items(tag: Tag, word_starts: Sequence[int]) -> list[str]:
    """A tag as `key=value` items, without those that would be empty."""
    values = {
        "CpaVerb": _escaped(tag.verb),
        "CpaPattern": _escaped(tag.pattern),
        "CpaConfidence": str(tag.confidence),
        "CpaSlots": ",".join(_slot_text(slot, word_starts) for slot in tag.slots),
        "CpaImplicature": _escaped(tag.implicature),
        "CpaVerdict": _escaped(tag.verdict),
        "CpaBroken": ",".join(_broken_slot_text(slot, word_starts) for slot in tag.broken_slots),
    }
    return [f"{key}={value}" for key, value in values.items() if value]


def _slot_text(slot: FilledSlot, word_starts: Sequence[int]) -> str:
    """A slot's name, the ids of its first and last words, and its type: `object:3-5:Food`."""
    text = f"{slot.name}:{_word_ids(slot.start, slot.end, word_starts)}"
    return f"{text}:{_escaped(slot.type)}" if slot.type else text


def _broken_slot_text(slot: BrokenSlot, word_starts: Sequence[int]) -> str:
    """A slot's name, its problem, and the ids of its words if it has any: `object:outside:3-5`."""
    text = f"{slot.name}:{slot.problem}"
    if slot.start is None or slot.end is None:
        return text
    return f"{text}:{_word_ids(slot.start, slot.end, word_starts)}"


def _word_ids(start: int, end: int, word_starts: Sequence[int]) -> str:
    return f"{bisect_right(word_starts, start)}-{bisect_left(word_starts, end)}"


def _escaped(value: str) -> str:
    return _RESERVED.sub(lambda sign: quote(sign[0]), " ".join(value.split()))
