"""The rules of `grammars/frames.tsv`, which give a clause its frame number."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from cpa.frames.shapes import Shape, shape_of
from cpa.semantics.lexicon import SemanticLexicon
from cpa.semantics.words.lists import word_list
from cpa.semantics.words.verbs import verb_bases
from cpa.support.resources import resource_rows
from cpa.syntax.clause import Clause, Phrase

Condition = Callable[[Clause, Shape, list[str]], object]
_TYPES = {
    "animate": ("Animate", "Human Group"),
    "person": ("Human",),
    "thing": ("Inanimate", "Stuff", "Asset"),
    "measure": ("Numerical Value", "Money", "Time Period"),
}
_CLAUSAL_SUBJECTS = {"that": "that", "to": "infinitive"}
_LEAST_SHARE = 0.5  # of a noun's uses, for it to count as of a kind
_DISPENSABLE = ("ADV", "PP", "PRED", "ADJ")


class Frame(NamedTuple):
    number: str
    prepositions: str  # joined by `+` if there are two
    particle: str


@dataclass(frozen=True, slots=True)
class Rule:
    number: str
    conditions: tuple[tuple[Condition, list[str]], ...]


@cache
def _lexicon() -> SemanticLexicon:
    return SemanticLexicon()


def _is(phrases: tuple[Phrase, ...], kinds: list[str]) -> bool:
    if not phrases:
        return False
    head = phrases[0]
    if kinds[0] in _TYPES:
        types = _lexicon().meaning(head).types
        return sum(types.get(name, 0) for name in _TYPES[kinds[0]]) >= _LEAST_SHARE
    if "gerund" in kinds:
        return (
            head.lemma.endswith("ing")
            and not head.determiner
            and head.lemma not in verb_bases(head.lemma)
            and bool(verb_bases(head.lemma))
        )
    return head.lemma in kinds or ("plural" in kinds and head.plural)


def _subject(clause: Clause, shape: Shape, kinds: list[str]) -> bool:
    if clause.clausal_subject:
        return clause.clausal_subject.kind in map(_CLAUSAL_SUBJECTS.get, kinds)
    if shape.has_dummy_subject:
        return "it" in kinds
    return not _CLAUSAL_SUBJECTS.keys() & kinds and _is(clause.subjects, kinds)


_CONDITIONS: dict[str, Condition] = {
    "verb": lambda clause, shape, names: clause.lemma in word_list(*names),
    "prep": lambda clause, shape, words: shape.phrases and shape.phrases[0].preposition in words,
    "subject": _subject,
    "object": lambda clause, shape, kinds: _is(clause.objects, kinds),
    "governed": lambda clause, shape, kinds: shape.phrases and _is(shape.phrases[0].objects, kinds),
    "inner": lambda clause, shape, verbs: shape.subclause and shape.subclause.verb in verbs,
    "passive": lambda clause, shape, _: clause.passive,
    "subjunctive": lambda clause, shape, _: shape.subclause and shape.subclause.subjunctive,
}


@cache
def rules_by_shape() -> dict[tuple[str, ...], list[Rule]]:
    rules = defaultdict(list)
    for row in resource_rows("grammars", "frames.tsv"):
        written = (condition.partition("=") for condition in row["conditions"].split())
        conditions = tuple((_CONDITIONS[name], values.split("|")) for name, _, values in written)
        for shape in row["shape"].split("|"):
            rules[tuple(shape.strip("-").split())].append(Rule(row["frame"], conditions))
    return dict(rules)


@cache
def frame_names() -> dict[str, str]:
    return {row["frame"]: row["name"] for row in resource_rows("grammars", "frames.tsv")}


def simpler_shapes(parts: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """The shape, then what is left as its parts are given up one by one."""
    remaining = list(parts)
    while remaining:
        yield tuple(remaining)
        spare = next((part for part in _DISPENSABLE if part in remaining), remaining[-1])
        remaining.remove(spare)
    yield ()


def frame_of(clause: Clause, with_adjuncts: bool = False) -> Frame | None:
    """None for a use that is no instance of any frame: a noun, or a participle before one."""
    return frame_for(clause, shape_of(clause, with_adjuncts)) if clause.is_predicate else None


def frame_for(clause: Clause, shape: Shape) -> Frame:
    rules = rules_by_shape()
    for parts in simpler_shapes(shape.parts):
        for rule in rules.get(parts, ()):
            for holds, values in rule.conditions:
                if not holds(clause, shape, values):
                    break
            else:
                kept = sum(
                    part == "PP" or part[:2] == "P-" or (part[:3] == "AS-" and part != "AS-IF")
                    for part in parts
                )
                prepositions = "+".join(phrase.preposition for phrase in shape.phrases[:kept])
                return Frame(
                    rule.number, prepositions, clause.particles[0].text if "PRT" in parts else ""
                )
    raise LookupError("the frame rules need one for the empty shape, with no conditions")
