"""The collapsed Stanford dependencies of a VPS record, aligned with its words."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass
from difflib import SequenceMatcher

from cpa.corpus.lines import Line, RecordParse
from cpa.corpus.text import normalise
from cpa.corpus.texts import TreebankWord
from cpa.syntax.parsers.universal import tree_from_universal
from cpa.syntax.tree import Tree

_DEPENDENCY = re.compile(r"([\w.]+)\((\S+?)-(\d+)('*), (\S+?)-(\d+)('*)\)")
_UNIVERSAL = {
    "dobj": "obj", "nsubjpass": "nsubj:pass", "csubjpass": "csubj:pass", "auxpass": "aux:pass",
    "prt": "compound:prt", "nn": "compound", "num": "nummod", "number": "compound",
    "poss": "nmod:poss", "rcmod": "acl:relcl", "partmod": "acl", "infmod": "acl", "vmod": "acl",
    "complm": "mark", "purpcl": "advcl", "tmod": "obl", "npadvmod": "obl", "agent": "obl:agent",
}  # fmt: skip
_ENTITIES = {"P": "PERSON", "O": "ORG", "L": "GPE"}


@dataclass(frozen=True, slots=True)
class _Arc:
    relation: str
    head: int
    dependent: int


def tree_from_record(line: Line, record: RecordParse) -> Tree | None:
    """The record's own tree, or None if its dependencies leave the target out."""
    arcs = _arcs(record)
    if not any(record.target in (arc.head, arc.dependent) for arc in arcs):
        return None
    forms = [form for form, _, _ in record.tokens]
    lower = [form.lower() for form in forms]
    heads, relations = [-1] * len(forms), ["root"] * len(forms)

    def attach(dependent: int, head: int, relation: str) -> None:
        if relations[dependent] == "root" and dependent != head:
            heads[dependent], relations[dependent] = head, relation

    # Collapsing gives a word several heads; coordination and the nearest head are the basic tree.
    for arc in sorted(
        arcs,
        key=lambda a: (
            not a.relation.startswith("conj"),
            a.head > a.dependent and a.relation == "nsubj" and a.head,
        ),
    ):
        kind, _, preposition = arc.relation.partition("_")
        if kind in ("xsubj", "ref") or _is_resumed(arc, arcs):
            continue
        is_under_verb = record.tokens[arc.head][2].startswith("VB")
        if kind in ("prep", "prepc", "agent") and (preposition or kind == "agent"):
            attach(arc.dependent, arc.head, _UNIVERSAL.get(kind, "obl"))
            marker = "mark" if kind == "prepc" else "case"
            for token in _preposition_tokens(lower, (preposition or "by").split("_"), arc):
                attach(token, arc.dependent, marker)
        elif kind in ("partmod", "infmod", "vmod") and is_under_verb:
            attach(arc.dependent, arc.head, "advcl")
        else:
            attach(arc.dependent, arc.head, _UNIVERSAL.get(kind, kind))
    named = dict(item.rpartition(":")[::2] for item in re.split(r"[;\s]+", record.entities))
    starts = _starts(line, forms, record.target)
    words = [
        TreebankWord(form, lemma, "", tag, {}, heads[at], relations[at], starts[at])
        for at, (form, lemma, tag) in enumerate(record.tokens)
    ]
    return tree_from_universal(words, [_ENTITIES.get(named.get(form, ""), "") for form in forms])


def _is_resumed(arc: _Arc, arcs: list[_Arc]) -> bool:
    """Whether the arc points back from a relative clause to the noun that the clause modifies."""
    return _Arc("rcmod", arc.dependent, arc.head) in arcs and arc.relation != "rcmod"


def _preposition_tokens(lower: list[str], words: list[str], arc: _Arc) -> range:
    places = [at for at in range(len(lower)) if lower[at : at + len(words)] == words]
    before = [at for at in places if at < arc.dependent]
    start = before[-1] if before else places[0] if places else None
    return range(0) if start is None else range(start, start + len(words))


def _arcs(record: RecordParse) -> list[_Arc]:
    found = _DEPENDENCY.findall(record.dependencies)
    numbered = {int(n): word for _, a, i, _, b, j, _ in found for word, n in ((a, i), (b, j))}
    place = _aligned(numbered, [form for form, _, _ in record.tokens])
    return [
        _Arc(relation, place[int(head)], place[int(dependent)])
        for relation, _, head, _, _, dependent, _ in found
        if int(head) in place and int(dependent) in place and head != dependent
    ]


def _aligned(numbered: dict[int, str], forms: list[str]) -> dict[int, int]:
    """The token for each dependency index. Indices and spellings drift, so go by word order."""
    indices = sorted(index for index in numbered if index)
    words, lower = [numbered[i].lower() for i in indices], [form.lower() for form in forms]
    place: dict[int, int] = {}
    for kind, a, a_end, b, b_end in SequenceMatcher(
        None, words, lower, autojunk=False
    ).get_opcodes():
        if kind == "equal":
            place.update(zip(indices[a:a_end], range(b, b_end), strict=True))
        elif kind == "replace":
            similar = defaultdict(list)
            for at in range(a, a_end):
                ratio, token = max(
                    (SequenceMatcher(None, words[at], lower[t]).ratio(), t) for t in range(b, b_end)
                )
                similar[token].append((ratio, indices[at]))
            place.update(
                (max(rivals)[1], token)
                for token, rivals in similar.items()
                if max(rivals)[0] >= 0.4
            )
    return place


def _starts(line: Line, forms: list[str], target: int) -> list[int]:
    starts, offset = [], 0
    for at, form in enumerate(forms):
        limit = line.start if at < target else len(line.text)
        found = line.start if at == target else line.text.find(normalise(form), offset, limit)
        starts.append(min(offset, limit) if found < 0 else found)
        offset = starts[-1] + (len(normalise(form)) if found >= 0 else 0)
    return starts
