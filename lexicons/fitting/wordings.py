"""The ways in which definitions are worded for training, so that no one style is relied on.

Each function returns a list of texts for each wording, with a text for each sense.
"""

from __future__ import annotations

import re
from collections.abc import Collection

from nltk.corpus.reader.wordnet import Synset
from role_corpora import RoleSense
from wordnet_database import OBJECT_FRAMES

from cpa.semantics.words.verbs import inflection, is_verb, verb_forms

SYNONYMS = 4  # that are put before a definition


def wordnet_wordings(synsets: Collection[Synset]) -> list[list[str]]:
    """Each definition alone, after some synonyms, and as a pattern with its implicature."""
    alone, with_synonyms, as_patterns = [], [], []
    for synset in synsets:
        definition = synset.definition()
        lemmas = [name.replace("_", " ") for name in synset.lemma_names()]
        direct_object = "something" if OBJECT_FRAMES.intersection(synset.frame_ids()) else ""
        pattern = _pattern("someone", lemmas[0].lower(), direct_object)
        alone.append(definition)
        with_synonyms.append(f"{', '.join(lemmas[:SYNONYMS])}: {definition}")
        as_patterns.append(f"{pattern}: {_in_third_person(definition)}")
    return [alone, with_synonyms, as_patterns]


def propbank_wordings(senses: Collection[RoleSense]) -> list[list[str]]:
    """Each definition alone, and after a pattern that is made of the sense's first two roles."""
    as_patterns = []
    for sense in senses:
        descriptions = [sense.roles.get(role, "") for role in ("ARG0", "ARG1", "ARG2")]
        names = [re.split("[,(;]", description)[0].strip().lower() for description in descriptions]
        subject, direct_object, *_ = *filter(None, names), "", ""
        as_patterns.append(f"{_pattern(subject, sense.lemma, direct_object)}: {sense.definition}")
    return [[sense.definition for sense in senses], as_patterns]


def framenet_wordings(senses: Collection[RoleSense]) -> list[list[str]]:
    """Each frame's definition alone, and after the verb. Its `Self_mover` becomes `self mover`."""
    alone = [sense.definition.replace("_", " ").lower() for sense in senses]
    return [alone, [f"{sense.lemma}: {text}" for sense, text in zip(senses, alone, strict=True)]]


def _pattern(subject: str, lemma: str, direct_object: str) -> str:
    """`someone throw something away`, as the matcher words a pattern."""
    verb, *particles = lemma.split()
    return " ".join(filter(None, [subject, verb, direct_object, *particles]))


def _in_third_person(definition: str) -> str:
    """`gets rid of` for `get rid of`, as an implicature would have it."""
    verb, _, rest = definition.removeprefix("to ").partition(" ")
    if not is_verb(verb):
        return definition
    forms = [form for form in verb_forms(verb) if inflection(form, verb) == "s"]
    return f"{min(forms, default=verb)} {rest}".strip()
