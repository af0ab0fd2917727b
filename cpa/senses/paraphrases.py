"""A pattern in plain English, for encoders: its implicature, its wording, and made-up examples."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cache

from cpa.patterns.model import Function, Option, Pattern, Slot
from cpa.semantics.lexicon import SemanticLexicon
from cpa.semantics.words.lists import word_list
from cpa.semantics.words.verbs import inflection, verb_forms
from cpa.senses.encoder import Request
from cpa.senses.glosses import MARK
from cpa.support.resources import resource_rows
from cpa.syntax.clause import Span

EXAMPLES = 6
ROLES = ("target", "subject", "object", "satellite")
_PLAIN_TYPES = {"human": "someone", "self": "oneself"} | dict.fromkeys(
    ("physical object", "anything", "eventuality", "entity", "abstract entity"), "something"
)
_SUBJECTS, _OBJECTS = (
    ("they", "the man", "I", "she", "people", "he"),
    ("him", "the woman", "them", "his friend"),
)
_CLAUSES = {
    "that": "that it was true", "wh": "what had happened", "quote": '"It is true"', "infinitive": "to be there",
    "ing": "doing it", "bare": "do it", "any": "that it was true",
}  # fmt: skip
_ADVERBIALS = {
    "Direction": ("across the room", "into the street", "over the wall"), "Location": ("in the house", "there"),
    "Time": ("at night", "the next day"), "Manner": ("slowly", "well"),
}  # fmt: skip
_TYPE = re.compile(r"\[+([^\[\]]*)\]+")


def plain_implicature(pattern: Pattern) -> str:
    """Without the subject that opens it, since a definition has none."""

    def plain(types: re.Match[str]) -> str:
        names = (re.sub(r"\d|[={].*", "", name).strip().lower() for name in types[1].split("|"))
        return " or ".join(dict.fromkeys(_PLAIN_TYPES.get(name, name) for name in names))

    return " ".join(
        _TYPE.sub(
            plain, re.sub(rf"^{_TYPE.pattern}", "", pattern.implicature.removesuffix(MARK))
        ).split()
    )


def plain_wording(pattern: Pattern) -> str:
    """The verb with what follows it, as a dictionary would head a sense: `throw something away`."""

    def plain(option: Option) -> str:
        name = (option.role.split("|")[0].strip() or option.type).lower()
        return (
            ", ".join(option.words)
            or _PLAIN_TYPES.get(name, name)
            or _CLAUSES.get(option.clause, "")
        )

    def slot_text(slot: Slot) -> str:
        heads = "/".join(slot.prepositions[:2])
        return f"{heads} {' or '.join(dict.fromkeys(filter(None, map(plain, slot.options))))}"

    words = list(map(slot_text, pattern.slots))
    words.insert(pattern.verb_position, pattern.verb.written)
    return pattern.exact_phrase or " ".join(" ".join(words).split())


@cache
def _typical_nouns() -> dict[str, list[str]]:
    return {
        row["type"]: row["nouns"].split()
        for row in resource_rows("lexicons", "fitted/typical-nouns.tsv")
    }


@dataclass(slots=True)
class _Sentence:
    text: str = ""
    spans: dict[str, Span] = field(default_factory=dict)

    def add(self, words: str, role: str = "", joint: str = " ") -> None:
        """The last of the words plays the role, unless an earlier one does."""
        if words:
            self.text += joint + words if self.text else words[0].upper() + words[1:]
            self.spans.setdefault(role, (len(self.text) - len(words.split()[-1]), len(self.text)))


def examples(pattern: Pattern, lexicon: SemanticLexicon) -> list[Request]:
    """Short sentences that go through the pattern's alternatives, with a span for each of ROLES."""
    return list(dict.fromkeys(_example(pattern, lexicon, turn) for turn in range(EXAMPLES)))


def _example(pattern: Pattern, lexicon: SemanticLexicon, turn: int) -> Request:
    sentence, verb = _Sentence(), pattern.verb
    for at, slot in enumerate(
        [*pattern.slots[: pattern.verb_position], None, *pattern.slots[pattern.verb_position :]]
    ):
        if slot is None:
            _add_verb(sentence, pattern, turn)
        elif not slot.optional or (turn + at) % 2:
            option, cycle = slot.options[turn % len(slot.options)], turn // len(slot.options)
            is_bare = verb.starred and option.is_nominal and not option.prepositions
            sentence.add(
                option.prepositions[cycle % len(option.prepositions)] if option.prepositions else ""
            )
            words = _filler(option, lexicon, cycle, is_bare)
            sentence.add("the " * (is_bare and not sentence.text) + words, _role(option, is_bare))
    spans = tuple(sentence.spans.get(role, (0, 0)) for role in ROLES)
    return Request(glossed(sentence.text, plain_implicature(pattern)), spans)


def glossed(sentence: str, meaning: str) -> str:
    """A meaning in the same sentence colours the verb's vector."""
    return sentence + f", that is, {meaning}" * bool(meaning) + "."


def _role(option: Option, is_bare: bool) -> str:
    if not option.is_nominal:
        return ""
    if option.prepositions:
        return "satellite"
    return "object" if is_bare or option.function is Function.COMPLEMENT else str(option.function)


def _add_verb(sentence: _Sentence, pattern: Pattern, turn: int) -> None:
    verb = pattern.verb
    if verb.starred:
        sentence.add("" if sentence.text else "the")
    elif not sentence.text:
        sentence.add("it" if verb.passive else _SUBJECTS[turn % len(_SUBJECTS)])
    helpers = [group.split("|")[0] for group in verb.auxiliaries]
    sentence.add(
        " ".join({"be": "was", "MOD": "can", "NEG": "did not"}.get(word, word) for word in helpers)
    )
    form = verb.written
    if form == verb.lemma and not (helpers or verb.starred):
        third = min((f for f in verb_forms(form) if inflection(f, form) == "s"), default=form)
        sentence.add("" if turn % 2 else "will")  # a past tense would need more than we know
        form = third if turn % 2 else form
    sentence.add(form, "target")


def _filler(option: Option, lexicon: SemanticLexicon, cycle: int, is_bare: bool) -> str:
    def any_of(items: tuple[str, ...] | list[str]) -> str:
        return items[cycle % len(items)]

    if option.clause or option.adverbial:
        return _CLAUSES.get(option.clause) or any_of(
            _ADVERBIALS.get(option.adverbial, _ADVERBIALS["Location"])
        )
    name = lexicon.ontology.resolve(option.type)
    if option.words:
        noun = " ".join(re.sub(r"\[.*\]|[A-Z]{3,}", " ", any_of(option.words)).split())
        is_noun = option.is_nominal and option.function not in (
            Function.COMPLEMENT,
            Function.ADVERBIAL,
        )
        if not is_noun or noun.split(" ")[0] in word_list(
            "determiners", "neutral_pronouns", "personal_pronouns"
        ):
            return noun
    elif option.role and cycle % 2 == 0:
        noun = option.role.split("|")[0].strip().lower()
    elif name in ("Human", "Self") and not is_bare:
        return (
            "himself"
            if name == "Self"
            else any_of(_SUBJECTS if option.function is Function.SUBJECT else _OBJECTS)
        )
    elif option.type == "ADJ":
        return any_of(("open", "clean", "flat"))
    else:
        noun = (
            any_of(
                [
                    option.type.lower().removeprefix("physical "),
                    *_typical_nouns().get(name or "", ()),
                ]
            )
            if option.type
            else ""
        )
    is_owned = any(marker in ("POSS", "REFLDET") for marker in option.markers)
    return noun if is_bare or not noun else f"{'his' if is_owned else 'the'} {noun}"
