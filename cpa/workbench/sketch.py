"""The word sketch as the page gets it, and putting one of its words or types into a pattern."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any

from cpa.patterns.formatting import format_slot
from cpa.patterns.model import Function, Option, Pattern, Slot
from cpa.patterns.notation import parse_pattern
from cpa.sketches.results import Collocate, Relation, Sketch
from cpa.support.errors import CpaError

# What a pattern allows in one place: the function, the preposition, and a type, word or clause.
_Allowed = tuple[Function, str, str]
_END_OF_BRACKETS = re.compile(
    r"\s*(?:\|\s*(?:\.\.\.|…)\s*)?[\]}]"
)  # an open set keeps its dots last
_END_OF_PIECE = re.compile(r"^|(?<=\S)(?=\s|$)")
_BEFORE_THE_REST = (Function.SUBJECT, Function.INDIRECT_OBJECT, Function.OBJECT, Function.PARTICLE)


def described_sketch(sketch: Sketch) -> dict[str, Any]:
    """A sketch, in which each collocate has the positions of its lines."""
    return {
        "uses": sketch.uses,
        "found_by_search": sketch.found_by_search,
        "relations": [_described_relation(relation) for relation in sketch.relations],
    }


def _described_relation(relation: Relation) -> dict[str, Any]:
    return {
        "name": relation.name,
        "function": relation.function,
        "has_slot": relation.function in list(Function),
        "count": relation.count,
        "collocates": [_described_collocate(collocate) for collocate in relation.collocates],
        "others": [_described_collocate(collocate) for collocate in relation.others],
    }


def _described_collocate(collocate: Collocate) -> dict[str, Any]:
    return {
        "lemma": collocate.lemma,
        "score": collocate.score,
        "type": collocate.type,
        "patterns": list(collocate.patterns.items()),
        "unexplained": collocate.unexplained,
        "positions": collocate.rows,
    }


def option_for(function: Function, relation: str, word: str, type_name: str) -> Option:
    """A word or a type of one relation, as a way of filling a slot."""
    if function is Function.CLAUSE:
        return Option(function, clause=word)
    return Option(
        function=function,
        type=type_name,
        words=(word,) if word else (),
        prepositions=(relation,) if function is Function.PREPOSITIONAL else (),
    )


def with_option(text: str, option: Option, verb: str, types: Iterable[str]) -> str:
    """A pattern's text with one more option: in the slot that is there for it, or in a new one.

    All that the user wrote stays as it is. So each place in the text is tried, and the first is
    taken at which the notation reads as the same pattern with just that option added.

    Raises:
        CpaError: The pattern has the option already, or has no place for it.
    """
    before = parse_pattern(text, verb, types)
    wanted = _allowed_in(before) | set(_allowed_by(option))
    notation = format_slot(Slot((option,)))
    if "[" in text and "[[" not in text:  # the dialect of VPS
        notation = notation.replace("[[", "[").replace("]]", "]")
    if wanted == _allowed_in(before):
        raise CpaError(f"the pattern has {notation} already")
    for candidate in _insertions(text, option, notation):
        after = parse_pattern(candidate, verb, types)
        if _allowed_in(after) == wanted and _is_unharmed(before, after):
            return candidate
    raise CpaError(f"the pattern has no place for the {option.function} {notation}", "Type it in.")


def _is_unharmed(before: Pattern, after: Pattern) -> bool:
    """Whether a pattern has kept its verb and flags, and has no new slip or ill-matched slot."""
    return (
        (after.verb, after.flags) == (before.verb, before.flags)
        and len(after.problems) <= len(before.problems)
        and after.verb_position <= max(1, before.verb_position)
        and _unlike_options(after) == _unlike_options(before)
    )


def _unlike_options(pattern: Pattern) -> int:
    """How often one slot's options differ in their function or their prepositions."""
    kinds = [
        {(option.function, option.prepositions) for option in slot.options}
        for slot in pattern.slots
    ]
    return sum(len(of_slot) - 1 for of_slot in kinds)


def _insertions(text: str, option: Option, notation: str) -> Iterator[str]:
    """The text with the option as one more of a list, as an alternative, and as a new slot."""
    for closing in _END_OF_BRACKETS.finditer(text):
        is_set = closing[0].endswith("}")
        if not option.clause and is_set == bool(option.words):
            name = option.type or option.words[0]
            yield f"{text[: closing.start()]} | {name}{text[closing.start() :]}"
    ends = [end.start() for end in _END_OF_PIECE.finditer(text) if _is_outside(text[: end.start()])]
    for end in ends[1:]:
        yield f"{text[:end]} ^ {notation}{text[end:]}"
    for end in ends if option.function in _BEFORE_THE_REST else reversed(ends):
        yield f"{text[:end]} {notation} {text[end:].lstrip()}".strip()


def _is_outside(start: str) -> bool:
    """Whether the start of a pattern leaves no bracket open."""
    return sum(map(start.count, "[{(")) <= sum(map(start.count, "]})"))


def _allowed_in(pattern: Pattern) -> set[_Allowed]:
    options = (option for slot in pattern.slots for option in slot.options)
    return {allowed for option in options for allowed in _allowed_by(option)}


def _allowed_by(option: Option) -> Iterator[_Allowed]:
    for preposition in option.prepositions or ("",):
        for name in (option.type, option.clause, option.adverbial, *option.words):
            if name:
                yield option.function, preposition, name
