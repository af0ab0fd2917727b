"""Verb inflection, and its inverse."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import cache, lru_cache

from cpa.semantics.words.lists import word_list
from cpa.semantics.words.spelling import spellings
from cpa.support.resources import wordnet_table

_HALF = 50  # percent
_DOUBLING = re.compile(r"(?:[^aeiou]|qu)[aeiou][^aeiouwxy]$")
_ENDINGS = (
    ("ies", "y"), ("ied", "y"), ("ying", "ie"), ("cking", "c"), ("cked", "c"),
    ("s", ""), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""),
)  # fmt: skip


@cache
def _verbs() -> dict[str, str]:
    return wordnet_table("verbs")


@cache
def _irregular_bases() -> dict[str, list[str]]:
    bases = defaultdict(list)
    for verb in _verbs():
        for form in _irregular(verb):
            bases[form].append(verb)
    return bases


@cache
def _added_forms() -> dict[str, list[str]]:
    forms = defaultdict(list)
    for pair in sorted(word_list("irregular_forms")):
        form, _, verb = pair.partition("/")
        forms[verb].append(form)
    return dict(forms)


def _irregular(verb: str) -> list[str]:
    return _verbs().get(verb, "").split()[2:] + _added_forms().get(verb, [])


def _frequency(verb: str) -> int:
    return int(_verbs().get(verb, "0").split()[0])


@lru_cache(maxsize=20_000)
def is_mostly_transitive(verb: str) -> bool:
    return int(_verbs().get(verb, "0 100").split()[1]) >= _HALF


def is_verb(word: str) -> bool:
    return word in _verbs()


def _same_verb(verb: str) -> list[str]:
    """The spellings of one verb. A guessed spelling of a known verb must itself be known."""
    return [
        variant
        for variant in spellings(verb)
        if variant == verb or is_verb(variant) or verb.endswith(("ise", "ize", "yse", "yze"))
    ]


def _inflect(verb: str) -> set[str]:
    irregular = _irregular(verb)
    after_consonant_y = re.search(r"[^aeiou]y$", verb)
    stem = verb[:-1] + "i" if after_consonant_y else verb
    third = (
        stem + "es" if after_consonant_y or re.search(r"([sxz]|[cs]h|[^o]o)$", verb) else verb + "s"
    )
    past = stem + ("d" if verb.endswith("e") else "ed")
    ing = re.sub(r"(?<=\w[^eoy])e$", "", re.sub(r"ie$", "y", verb)) + "ing"
    forms = {verb, third, ing, past, *irregular}
    if _DOUBLING.search(verb):
        doubled = {verb + verb[-1] + "ed", verb + verb[-1] + "ing"}
        if not is_verb(verb) or verb.endswith("l"):
            forms |= doubled
        if doubled & set(irregular) and is_verb(verb + "e"):
            forms -= {past, ing}  # "hoped" belongs to "hope", not to "hop"
    has_own_past = any(not form.endswith(("ing", "s", "ed")) for form in irregular)
    if verb in word_list("unchanging_verbs") or has_own_past:
        # "seed" is no form of "see", nor "singed" of "sing"; "dreamed" stays beside "dreamt".
        if is_verb(past) or (past[:-1] != verb and is_verb(past[:-1])):
            forms.discard(past)
    return forms


@lru_cache(maxsize=20_000)
def verb_forms(verb: str) -> frozenset[str]:
    """Every form of a verb in lower case, irregular ones and both spellings included."""
    return frozenset(form for variant in _same_verb(verb.lower()) for form in _inflect(variant))


@lru_cache(maxsize=50_000)
def verb_bases(form: str) -> tuple[str, ...]:
    """The known verbs that `form` may belong to, the commonest first."""
    form = form.lower()
    guesses = [form, *_irregular_bases().get(form, ())]
    for ending, restored in _ENDINGS:
        if form.endswith(ending):
            stem = form.removesuffix(ending) + restored
            guesses += [stem, stem[:-1]]
    known = {usual_spelling(g) for g in guesses if is_verb(g) and form in verb_forms(g)}
    return tuple(sorted(known, key=lambda verb: (-_frequency(verb), verb)))


@lru_cache(maxsize=50_000)
def usual_spelling(verb: str) -> str:
    """One spelling for all the variants of a verb, so that their uses are counted together."""
    return max(_same_verb(verb), key=lambda variant: (_frequency(variant), variant))


@lru_cache(maxsize=100_000)
def verb_lemma(form: str, tag: str = "", guess: str = "") -> str:
    """The base of a verb form. `guess`, a lemmatiser's answer, serves for unknown verbs."""
    form = form.lower()
    bases = verb_bases(form)
    if not bases:
        return usual_spelling((guess or form).lower())
    if tag and (own := usual_spelling(form)) in bases:
        if tag in ("VB", "VBP"):
            return own  # "to found a city", not "find"
        if form not in word_list("unchanging_verbs"):
            return next((base for base in bases if base != own), own)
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
    """Which form of `verb` this is, going by spelling: base, s, ing or past."""
    form = form.lower()
    if form in spellings(verb):
        return "base"
    if form.endswith("ing"):
        return "ing"
    return "s" if form.endswith("s") and form != "was" else "past"
