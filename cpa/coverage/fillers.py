"""Describing what fills a slot: the types or words that say the most about it in the least."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cpa.matching.readings import Filler
from cpa.semantics.hierarchy import Hierarchy
from cpa.semantics.lexicon import Kind, content_of

CATCH_ALLS = frozenset({"Anything", "Entity", "Part", "Group", "Animate", "Inanimate"})
_BROAD = 0.1  # of all noun uses; such a type gets example words
_NEVER = CATCH_ALLS | {"Man", "Employer", "Self", "Happen", "Admin", "Elements", "Solid"}
_MOST_TYPES, _MOST_WORDS, _LEAST_TIMES = 3, 5, 2
_FIXED, _LISTED = 0.8, 0.7  # shares of the fillers: for a closed set, and for words with no type
_FAIR_PART = 0.15
_STRAY = 0.15  # the share of fillers that a description may be expected to miss
_TYPE_COST, _COST_A_FILLER = 1.0, 0.06  # in log likelihood
_NARROWEST = 0.01  # no type earns more for being rarer than this


@dataclass(frozen=True, slots=True)
class Choice:
    """What a slot is to list. With both, the words are usual members of the first type."""

    types: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    is_open: bool = False
    marker: str = ""  # an article or REFLDET, where the words always have it


def word_of(filler: Filler) -> str:
    return content_of(filler.phrase).lemma.lower()


def share_of(filler: Filler, name: str) -> float:
    """As lexicographers use the type: a person is no Physical Object."""
    types = filler.meaning.types
    return min(
        1.0, max(0.0, types.get(name, 0.0) - types.get("Human", 0.0) * (name == "Physical Object"))
    )


def is_within(narrow: str, wide: str, ontology: Hierarchy) -> bool:
    """Whether a slot that lists `wide` need not list `narrow`. Again, a person is no Physical Object."""
    lineage = ontology.lineage.get(ontology.resolve(narrow) or "", frozenset())
    outer = ontology.resolve(wide)
    return outer in lineage and not (outer == "Physical Object" and "Human" in lineage)


def widest(names: Sequence[str], ontology: Hierarchy) -> list[str]:
    return [n for n in names if not any(n != own and is_within(n, own, ontology) for own in names)]


def best_types(
    fillers: Sequence[Filler], rivals: Sequence[Filler], ontology: Hierarchy, cost: float = 1.0
) -> list[str]:
    """Types are added while they make the fillers likelier, against nouns at large and the `rivals`."""
    typed, rivals = ([f for f in own if f.meaning.types] for own in (fillers, rivals))
    names = sorted({name for filler in typed for name in filler.meaning.types} - _NEVER)
    # One word, however often, is poor evidence for a type.
    times = Counter(map(word_of, typed))
    votes = np.array([times[word_of(f)] ** -(0.5 * (f.meaning.kind is Kind.NOUN)) for f in typed])
    inside = {name: np.array([share_of(filler, name) for filler in typed]) for name in names}
    # A narrow type that only a stray filler or two have says nothing about the slot.
    attested = [
        name
        for name in names
        if inside[name].sum() > _LEAST_TIMES - 1 / 2 or ontology.share(name) > _BROAD
    ]
    names, narrowest = attested or names, max(_NARROWEST, _BROAD / max(1, votes.sum()) ** 0.5)
    usual = {name: max(narrowest, ontology.share(name)) for name in names}
    if rivals:
        usual = {
            name: (2 * usual[name] + np.mean([share_of(f, name) for f in rivals])) / 3
            for name in names
        }
    price = cost * (_TYPE_COST + _COST_A_FILLER * votes.sum())

    def worth(chosen: list[str]) -> float:
        shares = np.minimum(1, sum(inside[name] for name in chosen))
        parts = [max(votes @ inside[name], 1e-9) for name in chosen]
        odds = sum(
            inside[n] * part / usual[n] for n, part in zip(chosen, parts, strict=True)
        ) / sum(parts)
        return float(
            votes @ (shares * np.log(_STRAY + odds) + (1 - shares) * math.log(_STRAY))
            - price * len(chosen)
        )

    chosen: list[str] = []
    while len(chosen) < _MOST_TYPES:
        related = {
            n
            for n in names
            for own in chosen
            if n in ontology.lineage[own] or own in ontology.lineage[n]
        } - {"Physical Object"}
        # A further type must stand for a fair part of the fillers, and ones that are still left.
        left = 1 - np.minimum(1, sum((inside[name] for name in chosen), np.zeros(len(typed))))
        least = max(_LEAST_TIMES, _FAIR_PART * len(typed)) - _STRAY if chosen else 0
        free = [n for n in names if n not in related and np.minimum(inside[n], left).sum() > least]
        best = max(free, key=lambda name: worth([*chosen, name]), default=None)
        if best is None or (chosen and worth([*chosen, best]) <= worth(chosen)):
            break
        chosen.append(best)
    return sorted(widest(chosen, ontology), key=lambda name: -inside[name].sum())


def describe(fillers: Sequence[Filler], rivals: Sequence[Filler], ontology: Hierarchy) -> Choice:
    """For an object, or the object of a preposition. `rivals` fill the slot in other groups."""
    kinds = Counter(filler.meaning.kind for filler in fillers)
    if kinds[Kind.REFLEXIVE] >= _LISTED * len(fillers):
        return Choice(("Self",))
    if sum(filler.phrase.word.lower() == "it" for filler in fillers) >= max(
        _FIXED * len(fillers), 2 * _LEAST_TIMES
    ):
        return Choice(words=("it",))
    nouns = [
        filler
        for filler in fillers
        if filler.meaning.kind in (Kind.NOUN, Kind.UNKNOWN) and word_of(filler).isalpha()
    ]
    counts = Counter(map(word_of, nouns))
    words = [word for word, count in counts.most_common(_MOST_WORDS) if count >= _LEAST_TIMES]
    told = len(fillers) - kinds[Kind.NEUTRAL]
    covered = sum(counts[word] for word in words) / max(1, told)
    if covered >= _LISTED and told >= len(fillers) / 2:
        listed = [filler for filler in nouns if word_of(filler) in words]
        spelt = tuple(_usual_form(word, listed) for word in words)
        is_fixed = covered >= _FIXED and len(words) <= _LEAST_TIMES
        return Choice((), spelt, not is_fixed, _marker(listed) if is_fixed else "")
    types = best_types(fillers, rivals, ontology) or ["Physical Object", "Eventuality"]
    is_human = types[0] == "Human"
    # Words also set a group apart from a rival that has the same types.
    is_shared = (
        bool(rivals) and np.mean([max(share_of(f, n) for n in types) for f in rivals]) > _BROAD
    )
    needs_words = not is_human and (
        is_shared or ontology.share(types[0]) > _BROAD or covered >= 1 / 2
    )
    # They are written inside the first type's brackets, so they must be of that type.
    members = tuple(
        w
        for w in words
        if w.title() not in types
        and any(word_of(f) == w and share_of(f, types[0]) > _STRAY for f in nouns)
    )
    return Choice(tuple(types), members if needs_words else (), needs_words and bool(members))


def _usual_form(word: str, fillers: Sequence[Filler]) -> str:
    """The plural, for a noun that is hardly met in the singular."""
    forms = Counter(content_of(f.phrase).word.lower() for f in fillers if word_of(f) == word)
    form, count = forms.most_common(1)[0]
    return form if count >= _FIXED * forms.total() and count > _LEAST_TIMES else word


def _marker(fillers: Sequence[Filler]) -> str:
    found = Counter(
        "REFLDET" if f.phrase.possessed else {"an": "a"}.get(d := f.phrase.determiner, d)
        for f in fillers
    )
    marker, count = found.most_common(1)[0]
    return marker if count >= _FIXED * len(fillers) and marker in ("REFLDET", "the", "a") else ""
