"""Sentences made up from a pattern, so that a line can be compared with uses that have it.

They need not be good English. Each example has a number, called its `turn`, by which it picks
from every list of alternatives, so that the examples differ and no random choice is made.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from cpa.patterns.model import Function, Option, Pattern, Slot, VerbForm
from cpa.semantics.lexicon import SemanticLexicon
from cpa.semantics.words.lists import word_list
from cpa.semantics.words.verbs import inflection, verb_forms
from cpa.senses.encoder import EncodingRequest
from cpa.senses.listed_nouns import with_each_listed_noun, without_listed_nouns
from cpa.senses.paraphrases import PLAIN_CLAUSES, first_role, plain_implicature, with_meaning
from cpa.senses.usages import NO_SPAN, RoleRow
from cpa.support.resources import resource_rows
from cpa.syntax.clause import Span

_LEAST_TURNS = 3
_MOST_TURNS = 6
_HUMAN_SUBJECTS = ("they", "the man", "I", "she", "people", "he")
_HUMAN_OBJECTS = ("him", "the woman", "them", "his friend")
_ADJECTIVES = ("open", "clean", "flat")
_ADVERBIALS = {
    "Direction": ("across the room", "into the street", "over the wall"),
    "Location": ("in the house", "there"),
    "Time": ("at night", "the next day"),
    "Manner": ("slowly", "well"),
}
_AUXILIARIES = {"be": "was", "MOD": "can", "NEG": "did not"}
_NOTATION_IN_ITEM = re.compile(r"\[.*\]|[A-Z]{3,}")  # a type, or a marker such as POSS


@dataclass(slots=True)
class _ExampleSentence:
    """A sentence that is being put together, with the span of the word that plays each role."""

    text: str = ""
    spans: dict[RoleRow, Span] = field(default_factory=dict)

    def add(self, words: str, role: RoleRow | None = None) -> None:
        """Append some words. The last of them plays the role, unless an earlier word does."""
        if not words:
            return
        if self.text:
            self.text += " " + words
        else:
            self.text = words[0].upper() + words[1:]
        if role is not None:
            end = len(self.text)
            self.spans.setdefault(role, (end - len(words.split()[-1]), end))


def made_up_examples(pattern: Pattern, lexicon: SemanticLexicon) -> list[EncodingRequest]:
    """Short sentences that go through the pattern's alternatives, with a span for each `RoleRow`.

    Each noun that is listed has an example of its own, and the others do without such nouns as far
    as they can. So to list one more noun adds an example, and changes none.
    """
    unlisted = without_listed_nouns(pattern)
    options_in_a_slot = max((len(slot.options) for slot in unlisted.slots), default=0)
    turns = range(min(max(_LEAST_TURNS, options_in_a_slot), _MOST_TURNS))
    examples = [_example(unlisted, lexicon, turn) for turn in turns]
    for noun, variant in with_each_listed_noun(pattern):
        examples.append(_example(variant, lexicon, turn=len(noun)))
    return list(dict.fromkeys(examples))


def _example(pattern: Pattern, lexicon: SemanticLexicon, turn: int) -> EncodingRequest:
    sentence = _ExampleSentence()
    parts: list[Slot | VerbForm] = list(pattern.slots)
    parts.insert(pattern.verb_position, pattern.verb)
    for position, part in enumerate(parts):
        if isinstance(part, VerbForm):
            _add_verb(sentence, part, turn)
        elif not part.optional or (turn + position) % 2 == 1:  # an optional slot, every other time
            _add_slot(sentence, part, pattern.verb, lexicon, turn)
    spans = tuple(sentence.spans.get(role, NO_SPAN) for role in RoleRow)
    return EncodingRequest(with_meaning(sentence.text, plain_implicature(pattern)), spans)


def _pick(alternatives: Sequence[str], turn: int) -> str:
    return alternatives[turn % len(alternatives)]


def _add_verb(sentence: _ExampleSentence, verb: VerbForm, turn: int) -> None:
    """Append the verb with its auxiliaries, after a subject or an article if nothing precedes."""
    if not sentence.text:
        if verb.starred:
            sentence.add("the")
        elif verb.passive:
            sentence.add("it")
        else:
            sentence.add(_pick(_HUMAN_SUBJECTS, turn))

    auxiliaries = [item.strip("()").split("|")[0] for item in verb.auxiliaries]
    sentence.add(" ".join(_AUXILIARIES.get(word, word) for word in auxiliaries))

    form = verb.written
    if form == verb.lemma and not auxiliaries and not verb.starred:
        # The future and the present alternate. A past tense would need more than we know.
        if turn % 2 == 0:
            sentence.add("will")
        else:
            form = _third_person(verb.lemma)
    sentence.add(form, RoleRow.VERB)


def _third_person(lemma: str) -> str:
    forms = [form for form in verb_forms(lemma) if inflection(form, lemma) == "s"]
    return min(forms, default=lemma)


def _add_slot(
    sentence: _ExampleSentence, slot: Slot, verb: VerbForm, lexicon: SemanticLexicon, turn: int
) -> None:
    """Append one of the slot's options. Each time that an option comes round, its words change."""
    option_turn, position = divmod(turn, len(slot.options))
    option = slot.options[position]
    if option.prepositions:
        sentence.add(_pick(option.prepositions, option_turn))

    # Beside a participle, as in `the pouring rain`, a noun has no determiner of its own.
    is_bare = verb.starred and option.is_nominal and not option.prepositions
    words = _words_for(option, lexicon, option_turn, is_bare)
    if is_bare and not sentence.text:
        words = "the " + words
    sentence.add(words, _role_of(option, is_bare))


def _role_of(option: Option, is_bare: bool) -> RoleRow | None:
    if not option.is_nominal:
        return None
    if option.prepositions:
        return RoleRow.PREPOSITIONAL_OBJECT
    if is_bare or option.function in (Function.OBJECT, Function.COMPLEMENT):
        return RoleRow.OBJECT
    if option.function is Function.SUBJECT:
        return RoleRow.SUBJECT
    return None


def _words_for(option: Option, lexicon: SemanticLexicon, turn: int, is_bare: bool) -> str:
    """Some words that would fill the option, without its preposition."""
    if option.clause:
        return PLAIN_CLAUSES[option.clause]
    if option.adverbial:
        return _pick(_ADVERBIALS.get(option.adverbial, _ADVERBIALS["Location"]), turn)

    if option.words:
        item = " ".join(_NOTATION_IN_ITEM.sub(" ", _pick(option.words, turn)).split())
        return _noun_phrase(item, option, is_bare) if _takes_determiner(item, option) else item
    if option.role and turn % 2 == 0:
        return _noun_phrase(first_role(option).lower(), option, is_bare)

    type_name = lexicon.ontology.resolve(option.type) or ""
    if type_name == "Self" and not is_bare:
        return "himself"
    if type_name == "Human" and not is_bare:
        people = _HUMAN_SUBJECTS if option.function is Function.SUBJECT else _HUMAN_OBJECTS
        return _pick(people, turn)
    if option.type == "ADJ":
        return _pick(_ADJECTIVES, turn)
    if not option.type:
        return ""
    nouns = [option.type.lower().removeprefix("physical "), *_typical_nouns().get(type_name, ())]
    return _noun_phrase(_pick(nouns, turn), option, is_bare)


def _takes_determiner(item: str, option: Option) -> bool:
    """Whether an item of a lexical set is a noun, and has no determiner yet."""
    if not option.is_nominal or option.function in (Function.COMPLEMENT, Function.ADVERBIAL):
        return False
    first_word = item.split(" ")[0]
    return first_word not in word_list("determiners", "neutral_pronouns", "personal_pronouns")


def _noun_phrase(noun: str, option: Option, is_bare: bool) -> str:
    if is_bare or not noun:
        return noun
    if "POSS" in option.markers or "REFLDET" in option.markers:
        return f"his {noun}"
    return f"the {noun}"


@cache
def _typical_nouns() -> dict[str, list[str]]:
    """A few common nouns for each semantic type."""
    rows = resource_rows("lexicons", "fitted/typical-nouns.tsv")
    return {row["type"]: row["nouns"].split() for row in rows}
