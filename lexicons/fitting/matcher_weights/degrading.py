"""Worse copies of entries and lines. Real ones are terser and odder than those that we fit on."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

import cpa
from cpa.patterns.model import Option, Pattern, Slot
from cpa.semantics.words.verbs import inflection, verb_forms

_ONTOLOGY = cpa.SemanticLexicon().ontology
_TERSE_WORDS = 6  # that a terse implicature has after its subject
_NARROW_TYPE = 0.03  # of all noun uses: a type with fewer is replaced by its parent
_TYPES_IN_A_SLOT = 2  # that a coarse pattern keeps
_PIECES = re.compile(r"\[+[^\]]*\]+|[^\s,;:]+|[,;:]")  # a type, a word or a stop
_PUNCTUATION = re.compile(r"[^\w\s'’$%-]|(?<!\w)['’-]|['’-](?!\w)")


def _with_patterns(entry: cpa.Entry, change: Callable[[Pattern], Pattern]) -> cpa.Entry:
    return replace(entry, patterns=tuple(map(change, entry.patterns)))


def _with_slots(entry: cpa.Entry, change: Callable[[Slot], Slot]) -> cpa.Entry:
    return _with_patterns(
        entry, lambda pattern: replace(pattern, slots=tuple(map(change, pattern.slots)))
    )


def with_other_verb(entry: cpa.Entry, verb: str) -> cpa.Entry:
    """An entry with another verb in the place of its own, so that it fits hardly any line."""

    def change(pattern: Pattern) -> Pattern:
        written = _inflected(verb, inflection(pattern.verb.written, entry.verb))
        return replace(pattern, verb=replace(pattern.verb, lemma=verb, written=written))

    return replace(_with_patterns(entry, change), verb=verb)


def _inflected(verb: str, wanted: str) -> str:
    if wanted == "base":
        return verb
    forms = [form for form in sorted(verb_forms(verb)) if inflection(form, verb) == wanted]
    return max(forms, key=len, default=verb)


def without_implicatures(entry: cpa.Entry, step: int = 1) -> cpa.Entry:
    """An entry in which every pattern (`step` 1), or every other one (2), has no implicature."""
    patterns = list(entry.patterns)
    for position in range(0, len(patterns), step):
        patterns[position] = replace(patterns[position], implicature="")
    return replace(entry, patterns=tuple(patterns))


def terse(entry: cpa.Entry) -> cpa.Entry:
    """An entry with short implicatures, with few and broad types, and with no words beside them."""

    def shortened(pattern: Pattern) -> Pattern:
        subject, *rest = _PIECES.findall(pattern.implicature) or [""]
        kept = [subject]
        for piece in rest[:_TERSE_WORDS]:
            if piece in ",;:":
                break
            kept.append(piece)
        return replace(pattern, implicature=" ".join(kept))

    return _with_slots(_with_patterns(entry, shortened), _with_coarse_types)


def _with_coarse_types(slot: Slot) -> Slot:
    typed = [option for option in slot.options if option.type and option.is_nominal]
    if not typed:
        return slot
    coarse = [replace(option, type=_broader(option.type), words=(), open=False) for option in typed]
    others = [option for option in slot.options if not option.is_nominal]
    return replace(slot, options=(*list(dict.fromkeys(coarse))[:_TYPES_IN_A_SLOT], *others))


def _broader(written: str) -> str:
    name = _ONTOLOGY.resolve(written)
    if name is None or name == "Self" or _ONTOLOGY.share(name) >= _NARROW_TYPE:
        return written
    return _ONTOLOGY.parents[name][0]


def in_other_dialect(entry: cpa.Entry) -> cpa.Entry:
    """An entry with `[Food | {soup}]` for `[[Food {soup}]]`, and the reverse, and with no flags.

    The two dialects are read alike in all else, but lexicographers often leave the flags out.
    """

    def without_flags(pattern: Pattern) -> Pattern:
        return replace(pattern, flags=pattern.flags - {"no object", "phrasal verb", "idiom"})

    return _with_slots(_with_patterns(entry, without_flags), _with_sets_moved)


def _with_sets_moved(slot: Slot) -> Slot:
    options: list[Option] = []
    for option in slot.options:
        previous = options[-1] if options else None
        if not (option.is_nominal and option.words):
            options.append(option)
        elif option.type:
            options.append(replace(option, words=(), open=False))
            options.append(replace(option, type="", index="", role=""))
        elif previous and previous.type and previous.prepositions == option.prepositions:
            options[-1] = replace(previous, words=option.words, open=option.open)
        else:
            options.append(option)
    return replace(slot, options=tuple(options))


def without_punctuation(line: cpa.Line) -> cpa.Line:
    """A line as some corpora have it, with its words alone."""
    left, right = (
        " ".join(_PUNCTUATION.sub(" ", side).split()) for side in (line.left, line.right)
    )
    bare = cpa.make_line(f"{left} ".lstrip(), line.node, f" {right}".rstrip())
    return replace(line, text=bare.text, start=bare.start, end=bare.end)
