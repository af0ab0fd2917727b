"""The complements that each verb has in PropBank's and FrameNet's annotated sentences.

No parser plays a part. The annotators' spans say what is an argument, and an argument's first words
say what kind it is.
"""

from __future__ import annotations

import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from enum import Enum, auto
from pathlib import Path
from typing import Any, NamedTuple

from cpa.semantics.words.lists import is_preposition, word_list
from cpa.semantics.words.verbs import inflection, usual_spelling, verb_bases

WordClass = Callable[[str], str]  # a word's usual part of speech: `n`, `v`, `a`, `r` or nothing

_WORD = re.compile(r"[\w'’-]+")
_AGENT = "ARG0"
_THEME = "ARG1"
_CAUSES = (_AGENT, "Stimulus")  # an infinitive with such a role is a subject: "it hurts to walk"
_PURPOSE = "Purpose"  # a core role of some frames, but no complement: "searched it to find a key"
_LONGEST_OBJECT = 4  # words, before an infinitive in the same span: "allow [the old man to go]"
_AUXILIARY_REACH = 3  # words before a passive verb: "was not always allowed"


class Construction(Enum):
    """What follows a verb. One use may count as several."""

    ANY = auto()
    THAT_CLAUSE = auto()  # knew that it rained
    INFINITIVE = auto()  # tried to leave
    RAISED_SUBJECT = auto()  # seemed to leave, where the subject is no agent of "seem"
    FOR_INFINITIVE = auto()  # waited for him to leave
    EXTRAPOSED_INFINITIVE = auto()  # it hurts to walk
    OBJECT_AND_INFINITIVE = auto()  # urged him to leave; he was urged to leave
    OBJECT_AND_TO_BE = auto()  # believed him to be honest
    OBJECT_AND_ING = auto()  # kept him waiting
    TWO_OBJECTS = auto()  # gave him a book


class _Kind(Enum):
    NOUN = auto()
    INFINITIVE = auto()
    FOR_INFINITIVE = auto()
    ING = auto()
    THAT_CLAUSE = auto()
    OTHER = auto()


class _Argument(NamedTuple):
    role: str
    kind: _Kind
    words: list[str]


def records(path: Path) -> Iterator[dict[str, Any]]:
    """The objects of a gzipped file of JSON lines."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        yield from map(json.loads, file)


def count_constructions(
    propbank: Path, framenet: Path, word_class: WordClass
) -> dict[str, Counter[Construction]]:
    """How often each verb has each construction. PropBank's `dev` part is not read."""
    counts: dict[str, Counter[Construction]] = defaultdict(Counter)
    for use, roles in _annotated_uses(propbank, framenet):
        counts[usual_spelling(use["verb"])].update(_constructions(use, roles, word_class))
    return counts


def _annotated_uses(propbank: Path, framenet: Path) -> Iterator[tuple[dict[str, Any], set[str]]]:
    """Each use, with the roles of its sense that are arguments and not adjuncts."""
    senses = records(propbank / "senses.jsonl.gz")
    roles = {sense["sense"]: set(sense.get("roles", ())) for sense in senses}
    for name in ("examples.jsonl.gz", "uses.jsonl.gz"):
        for use in records(propbank / name):
            if "args" in use and use.get("part") != "dev":
                yield use, roles.get(use["sense"], set())
    senses = records(framenet / "senses.jsonl.gz")
    core_roles = {(sense["verb"], sense["sense"]): set(sense["core"]) for sense in senses}
    for use in records(framenet / "uses.jsonl.gz"):
        if "args" in use:
            yield use, core_roles[use["verb"], use["sense"]]


def _constructions(
    use: dict[str, Any], roles: set[str], word_class: WordClass
) -> Iterator[Construction]:
    yield Construction.ANY
    text = use["text"]
    roles_before = set()
    has_pronoun_subject = False
    after: list[_Argument] = []
    reached = use["end"]
    for label, start, end in sorted(use["args"], key=lambda argument: argument[1]):
        role = label.removeprefix("C-")  # which marks the rest of an interrupted argument
        if role not in roles or role.startswith("ARGM") or role == _PURPOSE:
            continue
        if start < use["start"]:
            roles_before.add(role)
            has_pronoun_subject |= text[start:end].lower() in word_list("subject_pronouns")
        elif not text[reached:start].strip():  # only what comes next, with nothing in between
            words = _WORD.findall(text[start:end])
            after += _arguments(role, words, word_class)
            reached = end
    is_past = inflection(text[use["start"] : use["end"]], use["verb"]) == "past"
    if is_past and _follows_passive_auxiliary(use):
        if after and after[0].kind is _Kind.INFINITIVE and after[0].role not in _CAUSES:
            yield from _with_object(after[0])
    elif after and after[0].kind is _Kind.NOUN:
        if len(after) > 1:
            yield from _after_object(after[0], after[1], roles_before)
    elif after:
        # "A tool designed to cut" looks like raising. A pronoun rules that out, as does a sense
        # with no agent.
        has_no_agent = _THEME in roles and _AGENT not in roles
        is_active = not is_past or has_pronoun_subject or has_no_agent
        yield from _without_object(after[0], roles_before, may_raise=is_active)


def _without_object(
    first: _Argument, roles_before: set[str], may_raise: bool
) -> Iterator[Construction]:
    if first.kind is _Kind.THAT_CLAUSE:
        yield Construction.THAT_CLAUSE
    elif first.kind is _Kind.FOR_INFINITIVE:
        yield Construction.FOR_INFINITIVE
    elif first.kind is _Kind.INFINITIVE and first.role in _CAUSES:
        yield Construction.EXTRAPOSED_INFINITIVE
    elif first.kind is _Kind.INFINITIVE and roles_before:
        yield Construction.INFINITIVE
        # Both resources give a raised subject the role of its infinitive, or make it a theme.
        if may_raise and (first.role in roles_before or roles_before == {_THEME}):
            yield Construction.RAISED_SUBJECT


def _after_object(
    first: _Argument, second: _Argument, roles_before: set[str]
) -> Iterator[Construction]:
    if second.kind is _Kind.INFINITIVE and second.role in _CAUSES:
        yield Construction.EXTRAPOSED_INFINITIVE
    elif second.kind is _Kind.INFINITIVE:
        yield from _with_object(second)
    elif second.kind is _Kind.ING and second.role not in roles_before:
        yield Construction.OBJECT_AND_ING
    elif second.kind is _Kind.NOUN and first.role != _THEME and second.role == _THEME:
        yield Construction.TWO_OBJECTS  # before a predicate noun, the theme would come first


def _with_object(infinitive: _Argument) -> Iterator[Construction]:
    yield Construction.OBJECT_AND_INFINITIVE
    if infinitive.words[1] == "be":
        yield Construction.OBJECT_AND_TO_BE


def _follows_passive_auxiliary(use: dict[str, Any]) -> bool:
    before = _WORD.findall(use["text"][: use["start"]].lower())[-_AUXILIARY_REACH:]
    return not word_list("passive_auxiliaries").isdisjoint(before)


def _arguments(role: str, words: list[str], word_class: WordClass) -> list[_Argument]:
    """A span as one argument, or as two if it is a short noun phrase and an infinitive."""
    kind = _kind(words, word_class)
    if kind is _Kind.NOUN and "to" in words[: _LONGEST_OBJECT + 1]:
        position = words.index("to")
        noun_phrase, rest = words[:position], words[position:]
        # After a noun, most infinitives but "to be" are the noun's: "a plan to leave".
        is_the_verbs = noun_phrase[-1] in word_list("object_pronouns") or rest[:2] == ["to", "be"]
        if is_the_verbs and _kind(rest, word_class) is _Kind.INFINITIVE:
            return [_Argument(role, kind, noun_phrase), _Argument(role, _Kind.INFINITIVE, rest)]
    return [_Argument(role, kind, words)]


def _kind(words: list[str], word_class: WordClass) -> _Kind:
    if not words:
        return _Kind.OTHER
    first, *rest = words
    if first == "to" and rest and word_class(rest[0]) == "v":
        return _Kind.INFINITIVE
    if first == "for" and "to" in rest:
        infinitive = rest[rest.index("to") :]
        if _kind(infinitive, word_class) is _Kind.INFINITIVE:
            return _Kind.FOR_INFINITIVE
    if first == "that" and len(rest) > 2:
        return _Kind.THAT_CLAUSE
    if first in word_list("articles", "personal_pronouns", "object_pronouns", "reflexives"):
        return _Kind.NOUN
    if is_preposition(first) or first in word_list("particles", "wh_pronouns", "wh_adverbs"):
        return _Kind.OTHER
    if first.endswith("ing") and verb_bases(first) and first not in verb_bases(first):
        return _Kind.ING
    is_name = first[0].isupper()
    return _Kind.NOUN if is_name or word_class(first) == "n" else _Kind.OTHER
