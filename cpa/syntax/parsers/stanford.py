"""A tree from the collapsed Stanford dependencies of a VPS record.

The dependencies are aligned with the record's tokens and rewritten as Universal Dependencies, which
are then converted like any treebank's. Collapsing made each preposition part of a relation's name,
as in `prep_out_of(tipped-5, bag-10)`, so its tokens have to be found again.
"""

from __future__ import annotations

import re
from collections import defaultdict
from difflib import SequenceMatcher
from typing import NamedTuple

from cpa.corpus.lines import Line, RecordParse
from cpa.corpus.normalising import normalise
from cpa.corpus.passages import TreebankWord
from cpa.syntax.parsers.universal import tree_from_universal
from cpa.syntax.tree import Tree

# relation(head-3, dependent-5). A prime after a number marks a copy of the word, and is ignored.
_DEPENDENCY = re.compile(r"([\w.]+)\((\S+?)-(\d+)'*, (\S+?)-(\d+)'*\)")
_UNIVERSAL_RELATIONS = {
    "dobj": "obj", "nsubjpass": "nsubj:pass", "csubjpass": "csubj:pass", "auxpass": "aux:pass",
    "prt": "compound:prt", "nn": "compound", "num": "nummod", "number": "compound",
    "poss": "nmod:poss", "rcmod": "acl:relcl", "partmod": "acl", "infmod": "acl", "vmod": "acl",
    "complm": "mark", "purpcl": "advcl", "tmod": "obl", "npadvmod": "obl", "agent": "obl:agent",
}  # fmt: skip
_ENTITY_LABELS = {"P": "PERSON", "O": "ORG", "L": "GPE"}
_LEAST_SIMILARITY = 0.4  # of two spellings of one word, as difflib measures it


class _Arc(NamedTuple):
    """A dependency between two of the record's tokens."""

    relation: str
    head: int
    dependent: int


def tree_from_record(line: Line, record: RecordParse) -> Tree | None:
    """The record's own tree, or None if its dependencies leave the target out."""
    forms = [form for form, _, _ in record.tokens]
    arcs = _read_arcs(record.dependencies, forms)
    if not any(record.target in (arc.head, arc.dependent) for arc in arcs):
        return None
    heads, relations = _basic_tree(arcs, record)
    starts = _token_starts(line, forms, record.target)
    words = [
        TreebankWord(
            form=form,
            lemma=lemma,
            upos="",
            xpos=tag,
            features={},
            head=heads[token],
            relation=relations[token],
            start=starts[token],
        )
        for token, (form, lemma, tag) in enumerate(record.tokens)
    ]
    return tree_from_universal(words, _entity_labels(record.entities, forms))


def _basic_tree(arcs: list[_Arc], record: RecordParse) -> tuple[list[int], list[str]]:
    """One head and one universal relation for each token. A token without an arc is a root."""
    heads = [-1] * len(record.tokens)
    relations = ["root"] * len(record.tokens)
    for arc in sorted(arcs, key=_precedence):
        if _is_extra(arc, arcs):
            continue
        for relation, head, dependent in _universal_arcs(arc, record):
            if relations[dependent] == "root" and dependent != head:
                heads[dependent] = head
                relations[dependent] = relation
    return heads, relations


def _precedence(arc: _Arc) -> tuple[bool, int]:
    """A sort key for arcs. Collapsing gives a word several heads, of which the first is kept.

    Coordination comes first, and a subject goes to the nearest of the verbs that follow it.
    """
    is_coordination = arc.relation.startswith("conj")
    is_subject_before_verb = arc.relation == "nsubj" and arc.dependent < arc.head
    return not is_coordination, arc.head if is_subject_before_verb else 0


def _is_extra(arc: _Arc, arcs: list[_Arc]) -> bool:
    """Whether an arc is no part of the tree, but shows control or what a relative refers to."""
    if arc.relation.partition("_")[0] in ("xsubj", "ref"):
        return True
    relative_clause = _Arc("rcmod", head=arc.dependent, dependent=arc.head)
    return arc.relation != "rcmod" and relative_clause in arcs


def _universal_arcs(arc: _Arc, record: RecordParse) -> list[_Arc]:
    """An arc in Universal Dependencies, and those of any preposition that its name holds."""
    relation, _, preposition = arc.relation.partition("_")
    if relation == "agent" or (relation in ("prep", "prepc") and preposition):
        oblique = arc._replace(relation=_UNIVERSAL_RELATIONS.get(relation, "obl"))
        marker = "mark" if relation == "prepc" else "case"  # "prepc" governs a clause
        tokens = _preposition_tokens(preposition or "by", arc.dependent, record)
        return [oblique, *(_Arc(marker, head=arc.dependent, dependent=token) for token in tokens)]
    _, _, head_tag = record.tokens[arc.head]
    if relation in ("partmod", "infmod", "vmod") and head_tag.startswith("VB"):
        return [arc._replace(relation="advcl")]
    return [arc._replace(relation=_UNIVERSAL_RELATIONS.get(relation, relation))]


def _preposition_tokens(preposition: str, governed: int, record: RecordParse) -> range:
    """The tokens of a preposition such as `out_of`: the last before its noun, or else the first."""
    words = preposition.split("_")
    forms = [form.lower() for form, _, _ in record.tokens]
    starts = [start for start in range(len(forms)) if forms[start : start + len(words)] == words]
    if not starts:
        return range(0)
    earlier_starts = [start for start in starts if start < governed]
    start = earlier_starts[-1] if earlier_starts else starts[0]
    return range(start, start + len(words))


def _read_arcs(dependencies: str, forms: list[str]) -> list[_Arc]:
    """The written dependencies whose two words can both be found among the tokens."""
    written = _DEPENDENCY.findall(dependencies)
    words_by_number = {}
    for _, head_word, head_number, dependent_word, dependent_number in written:
        words_by_number[int(head_number)] = head_word
        words_by_number[int(dependent_number)] = dependent_word
    tokens = _align(words_by_number, forms)
    arcs = []
    for relation, _, head_number, _, dependent_number in written:
        head = tokens.get(int(head_number))
        dependent = tokens.get(int(dependent_number))
        if head is not None and dependent is not None and head_number != dependent_number:
            arcs.append(_Arc(relation, head, dependent))
    return arcs


def _align(words_by_number: dict[int, str], forms: list[str]) -> dict[int, int]:
    """The token for each word number of the dependencies.

    The Stanford parser cut and spelt the words in its own way, so they are matched by their order.
    """
    numbers = sorted(number for number in words_by_number if number != 0)  # 0 is ROOT
    words = [words_by_number[number].lower() for number in numbers]
    forms = [form.lower() for form in forms]
    tokens: dict[int, int] = {}
    differences = SequenceMatcher(None, words, forms, autojunk=False).get_opcodes()
    for change, first_word, end_word, first_token, end_token in differences:
        run_of_words = {numbers[index]: words[index] for index in range(first_word, end_word)}
        run_of_forms = {token: forms[token] for token in range(first_token, end_token)}
        if change == "equal":
            tokens.update(zip(run_of_words, run_of_forms, strict=True))
        elif change == "replace":
            tokens.update(_align_by_spelling(run_of_words, run_of_forms))
    return tokens


def _align_by_spelling(words: dict[int, str], forms: dict[int, str]) -> dict[int, int]:
    """The token that each word is most like. Of several words for one token, the likest has it."""
    candidates = defaultdict(list)
    for number, word in words.items():
        similarity, token = max(
            (SequenceMatcher(None, word, form).ratio(), token) for token, form in forms.items()
        )
        candidates[token].append((similarity, number))
    tokens = {}
    for token, rivals in candidates.items():
        similarity, number = max(rivals)
        if similarity >= _LEAST_SIMILARITY:
            tokens[number] = token
    return tokens


def _token_starts(line: Line, forms: list[str], target: int) -> list[int]:
    """Each token's offset in the line's text. One that is not there takes the offset so far."""
    starts = []
    offset = 0
    for token, form in enumerate(map(normalise, forms)):
        limit = line.start if token < target else len(line.text)
        start = line.start if token == target else line.text.find(form, offset, limit)
        if start < 0:
            start = offset = min(offset, limit)
        else:
            offset = start + len(form)
        starts.append(start)
    return starts


def _entity_labels(entities: str, forms: list[str]) -> list[str]:
    """Each token's entity label, from a record's list such as `Ann:P; Leeds:L`."""
    labels = {}
    for item in re.split(r"[;\s]+", entities):
        form, _, letter = item.rpartition(":")
        labels[form] = _ENTITY_LABELS.get(letter, "")
    return [labels.get(form, "") for form in forms]
