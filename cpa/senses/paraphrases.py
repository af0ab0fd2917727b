"""A pattern's implicature and wording in plain English, which is what an encoder can read."""

from __future__ import annotations

import re

from cpa.patterns.model import Option, Pattern, Slot
from cpa.senses.glosses import without_credit

# A clause of each kind that a slot may ask for.
PLAIN_CLAUSES = {
    "that": "that it was true",
    "wh": "what had happened",
    "quote": '"It is true"',
    "infinitive": "to be there",
    "ing": "doing it",
    "bare": "do it",
    "as-if": "as if it was true",
    "for": "for him to be there",
    "wh-infinitive": "what to do",
    "participle": "done",
    "any": "that it was true",
}
# What a dictionary would write for the most general types.
_PLAIN_TYPES = {
    "human": "someone",
    "self": "oneself",
    "physical object": "something",
    "anything": "something",
    "eventuality": "something",
    "entity": "something",
    "abstract entity": "something",
}
_MOST_PREPOSITIONS = 2  # that the wording shows for one slot
_BRACKETED_TYPES = re.compile(r"\[+([^\[\]]*)\]+")  # [[Human 1 | Institution]]
_OPENING_TYPES = re.compile("^" + _BRACKETED_TYPES.pattern)
_INDEX_ROLE_OR_SET = re.compile(r"\d|[={].*")


def plain_implicature(pattern: Pattern) -> str:
    """The implicature as a definition: with no brackets, and without the subject that opens it."""
    text = without_credit(pattern.implicature)
    text = _OPENING_TYPES.sub("", text)
    text = _BRACKETED_TYPES.sub(_plain_types, text)
    return " ".join(text.split())


def _plain_types(bracketed: re.Match[str]) -> str:
    """`someone or institution` for `[[Human 1 | Institution]]`."""
    words = []
    for alternative in bracketed[1].split("|"):
        name = _INDEX_ROLE_OR_SET.sub("", alternative).strip().lower()
        words.append(_PLAIN_TYPES.get(name, name))
    return " or ".join(dict.fromkeys(words))


def plain_wording(pattern: Pattern) -> str:
    """The pattern as a dictionary would head a sense: `someone throw something away`."""
    if pattern.exact_phrase:
        return pattern.exact_phrase
    parts = [_plain_slot(slot) for slot in pattern.slots]
    parts.insert(pattern.verb_position, pattern.verb.written)
    return " ".join(" ".join(parts).split())


def definition_and_wording(pattern: Pattern) -> tuple[str, str]:
    """What the pattern means, and its wording followed by that."""
    implicature = plain_implicature(pattern)
    wording = f"{plain_wording(pattern)}: {implicature}".strip(": ")
    # With no implicature, the wording has to say what the pattern means.
    return implicature or wording, wording


def _plain_slot(slot: Slot) -> str:
    prepositions = "/".join(slot.prepositions[:_MOST_PREPOSITIONS])
    alternatives = dict.fromkeys(_plain_option(option) for option in slot.options)
    return prepositions + " " + " or ".join(text for text in alternatives if text)


def _plain_option(option: Option) -> str:
    """The option's words, or else its role or type, or else a clause of its kind."""
    name = (first_role(option) or option.type).lower()
    return (
        ", ".join(option.words)
        or _PLAIN_TYPES.get(name, name)
        or PLAIN_CLAUSES.get(option.clause, "")
    )


def first_role(option: Option) -> str:
    """`Judge` for `[[Human = Judge | Juror]]`."""
    return option.role.split("|")[0].strip()


def with_meaning(sentence: str, meaning: str) -> str:
    """The sentence followed by what it means, which draws the verb's vector towards that sense."""
    if meaning:
        return f"{sentence}, that is, {meaning}."
    return f"{sentence}."
