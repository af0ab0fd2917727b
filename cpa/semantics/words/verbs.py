"""Verb inflection: the forms of a verb, and the verbs that a form may belong to."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import cache, lru_cache

from cpa.semantics.words.lists import word_list, word_pairs
from cpa.semantics.words.spelling import spellings
from cpa.support.resources import wordnet_table

_MOSTLY = 50  # percent of a verb's uses
_MAY_DOUBLE_CONSONANT = re.compile(r"(?:[^aeiou]|qu)[aeiou][^aeiouwxy]$")  # "hop", "quit"
_CONSONANT_AND_Y = re.compile(r"[^aeiou]y$")  # "cry"
_TAKES_ES = re.compile(r"([sxz]|[cs]h|[^o]o)$")  # "fix", "wash", "go"
_SILENT_E = re.compile(r"(?<=\w[^eoy])e$")  # "hope", but not "see" or "dye"
# Each inflectional ending, and what the base form has in its place.
_ENDINGS = (
    ("ies", "y"), ("ied", "y"), ("ying", "ie"), ("cking", "c"), ("cked", "c"),
    ("s", ""), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""),
)  # fmt: skip


@cache
def _verb_table() -> dict[str, str]:
    """WordNet's verbs. A row has a frequency, a percentage of transitive uses and irregular forms."""
    return wordnet_table("verbs")


def is_verb(word: str) -> bool:
    """Whether this is the base form of a verb that WordNet knows."""
    return word in _verb_table()


def _frequency(verb: str) -> int:
    if not is_verb(verb):
        return 0
    return int(_verb_table()[verb].split()[0])


@lru_cache(maxsize=20_000)
def is_mostly_transitive(verb: str) -> bool:
    """Whether at least half of a verb's uses are in senses that can take an object.

    An unknown verb is taken to be transitive.
    """
    return percent_transitive(verb) >= _MOSTLY


def percent_transitive(verb: str) -> int:
    """The percentage of a verb's uses that are in senses which can take an object."""
    return int(_verb_table()[verb].split()[1]) if is_verb(verb) else 100


def _irregular_forms(verb: str) -> list[str]:
    """A verb's irregular forms. WordNet counts doubled consonants, as in `hopped`, among them."""
    from_wordnet = _verb_table().get(verb, "").split()[2:]
    return from_wordnet + _forms_that_wordnet_lacks().get(verb, [])


@cache
def _forms_that_wordnet_lacks() -> dict[str, list[str]]:
    forms = defaultdict(list)
    for form, verb in word_pairs("irregular_forms"):
        forms[verb].append(form)
    return dict(forms)


@cache
def _verbs_by_irregular_form() -> dict[str, list[str]]:
    verbs = defaultdict(list)
    for verb in _verb_table():
        for form in _irregular_forms(verb):
            verbs[form].append(verb)
    return verbs


def _verb_spellings(verb: str) -> list[str]:
    """The spellings of one verb. A guessed one must be a known verb, except for -ise and -ize."""
    always_has_two = verb.endswith(("ise", "ize", "yse", "yze"))
    return [
        spelling
        for spelling in spellings(verb)
        if spelling == verb or is_verb(spelling) or always_has_two
    ]


@lru_cache(maxsize=50_000)
def usual_spelling(verb: str) -> str:
    """One spelling for all the variants of a verb, so that their uses are counted together."""
    return max(_verb_spellings(verb), key=lambda spelling: (_frequency(spelling), spelling))


@lru_cache(maxsize=20_000)
def verb_forms(verb: str) -> frozenset[str]:
    """Every form of a verb in lower case, irregular ones and both spellings included."""
    forms: set[str] = set()
    for spelling in _verb_spellings(verb.lower()):
        forms |= _inflect(spelling)
    return frozenset(forms)


def _inflect(verb: str) -> set[str]:
    """Every form of one spelling of a verb."""
    irregular = _irregular_forms(verb)
    past = _regular_past(verb)
    ing = _regular_ing(verb)
    forms = {verb, _regular_third_person(verb), ing, past, *irregular}
    if _MAY_DOUBLE_CONSONANT.search(verb):
        doubled = {verb + verb[-1] + "ed", verb + verb[-1] + "ing"}
        if not is_verb(verb) or verb.endswith("l"):  # "vlogged"; the British "travelled"
            forms |= doubled
        if doubled & set(irregular) and is_verb(verb + "e"):
            forms -= {past, ing}  # "hoped" belongs to "hope", not to "hop"
    has_irregular_past = any(not form.endswith(("ing", "s", "ed")) for form in irregular)
    if verb in word_list("unchanging_verbs") or has_irregular_past:
        # "seed" is no form of "see", nor "singed" of "sing"; "dreamed" stays beside "dreamt".
        without_d = past[:-1]
        if is_verb(past) or (without_d != verb and is_verb(without_d)):
            forms.discard(past)
    return forms


def _regular_third_person(verb: str) -> str:
    if _CONSONANT_AND_Y.search(verb):
        return verb[:-1] + "ies"
    return verb + "es" if _TAKES_ES.search(verb) else verb + "s"


def _regular_past(verb: str) -> str:
    if _CONSONANT_AND_Y.search(verb):
        return verb[:-1] + "ied"
    return verb + "d" if verb.endswith("e") else verb + "ed"


def _regular_ing(verb: str) -> str:
    if verb.endswith("ie"):
        return verb[:-2] + "ying"
    return _SILENT_E.sub("", verb) + "ing"


@lru_cache(maxsize=50_000)
def verb_bases(form: str) -> tuple[str, ...]:
    """The known verbs that `form` may belong to, the commonest first."""
    form = form.lower()
    guesses = [form, *_verbs_by_irregular_form().get(form, ())]
    for ending, base_ending in _ENDINGS:
        if form.endswith(ending):
            stem = form.removesuffix(ending) + base_ending
            guesses += [stem, stem[:-1]]  # the second undoes a doubled consonant
    verbs = {usual_spelling(verb) for verb in guesses if is_verb(verb) and form in verb_forms(verb)}
    return tuple(sorted(verbs, key=lambda verb: (-_frequency(verb), verb)))


@lru_cache(maxsize=100_000)
def verb_lemma(form: str, tag: str = "", guess: str = "") -> str:
    """The base of a verb form.

    Args:
        form: The word as it stands in the text.
        tag: Its Penn Treebank tag, which decides between two verbs that share the form.
        guess: A lemmatiser's answer, which serves for unknown verbs.
    """
    form = form.lower()
    bases = verb_bases(form)
    if not bases:
        return usual_spelling((guess or form).lower())
    as_base = usual_spelling(form)
    if tag and as_base in bases:
        if tag in ("VB", "VBP"):
            return as_base  # "to found a city", not "find"
        if form not in word_list("unchanging_verbs"):
            other_verbs = [base for base in bases if base != as_base]
            return other_verbs[0] if other_verbs else as_base
    return bases[0]


@lru_cache(maxsize=50_000)
def could_be_participle(form: str) -> bool:
    """Whether a word can be a past participle, which a regular verb's base form cannot."""
    if form.endswith("ing"):
        return False
    is_base = verb_bases(form) == (form,)
    return not is_base or form in word_list("unchanging_verbs") or form.endswith(("come", "run"))


@lru_cache(maxsize=50_000)
def inflection(form: str, verb: str) -> str:
    """Which form of `verb` this is, going by spelling: `base`, `s`, `ing` or `past`."""
    form = form.lower()
    if form in spellings(verb):
        return "base"
    if form.endswith("ing"):
        return "ing"
    if form.endswith("s") and form != "was":
        return "s"
    return "past"
