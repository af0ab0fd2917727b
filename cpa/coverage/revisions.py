"""Changes that the lines suggest to an entry's own patterns: splits, merges and other types."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, takewhile

import numpy as np

from cpa.corpus.labels import label_order
from cpa.coverage.drafts import Draft, draft_of
from cpa.coverage.examples import best_examples
from cpa.coverage.fillers import Choice, best_types, is_within, share_of, word_of
from cpa.coverage.matched import MatchedSample
from cpa.coverage.outlines import syntax_of
from cpa.matching.evidence import OUTSIDE, Sign
from cpa.matching.readings import Filler
from cpa.patterns.formatting import format_pattern
from cpa.patterns.model import Option, Pattern, Slot
from cpa.patterns.notation import parse_pattern
from cpa.semantics.hierarchy import Hierarchy
from cpa.semantics.lexicon import Kind

_LEAST_PART, _PART_SHARE = 5, 0.15  # lines on each side of a split
_APART, _TOGETHER = (
    -0.7,
    0.3,
)  # mean log odds: below it two groups differ; above it two patterns do not
_CONTESTED = 0.2  # of the belief in two patterns that goes to the wrong one
_LEAST_FILLERS, _LEAST_STRAYS, _STRAY_SHARE, _NEARLY_ALL = 8, 3, 0.15, 0.85
_SETTLED = 0.5  # a line has its pattern, and a noun its type, from this probability
_WORDS = 5


@dataclass(frozen=True, slots=True)
class Split:
    pattern: str
    parts: list[Draft]


@dataclass(frozen=True, slots=True)
class Merge:
    patterns: tuple[str, str]
    lines: int
    examples: list[str]


@dataclass(frozen=True, slots=True)
class Retyping:
    pattern: str
    slot: str
    direction: str  # wider or narrower
    types: list[str]  # to add, or to put in the place of the slot's
    text: str
    lines: int
    words: list[str]


@dataclass(frozen=True, slots=True)
class Filling:
    """A word that keeps turning up in a slot which does not list it."""

    pattern: str
    slot: str
    word: str
    lines: int
    examples: list[str]


def _settled(sample: MatchedSample, number: str) -> list[int]:
    rows = (row for row in sample.by_label[number] if sample.lines[row].no_pattern < _SETTLED)
    return sample.kinship.distinct(list(rows))


def splits(sample: MatchedSample) -> Iterator[Split]:
    """Patterns whose lines fall into groups that are far apart, whatever the labels say."""
    kinship = replace(sample.kinship, labels=np.full(len(sample.lines), ""))
    for number in sample.matcher.entry.numbers:
        rows = _settled(sample, number)
        large = [
            g for g in kinship.groups(rows) if len(g) >= max(_LEAST_PART, _PART_SHARE * len(rows))
        ]
        apart = [group for group in large[1:] if kinship.between(large[0], group) < _APART]
        if apart:
            yield Split(number, [draft_of(sample, group) for group in (large[0], *apart)])


def merges(sample: MatchedSample) -> Iterator[Merge]:
    """Pairs of patterns whose lines are alike in syntax and meaning, and that the matcher confuses."""
    rows = {
        n: own
        for n in sample.matcher.entry.numbers
        if len(own := _settled(sample, n)) >= _LEAST_STRAYS
    }
    syntax = {
        n: Counter(syntax_of(sample.lines[r].case.readings[0]) for r in own).most_common(1)[0][0]
        for n, own in rows.items()
    }
    for first, second in combinations(sorted(rows, key=label_order), 2):
        both = [*rows[first], *rows[second]]
        if (
            syntax[first] == syntax[second]
            and sample.kinship.between(rows[first], rows[second]) > _TOGETHER
        ):
            beliefs = np.array(
                [
                    [sample.lines[row].match.probabilities[n] for n in (first, second)]
                    for row in both
                ]
            )
            shares = beliefs / (beliefs.sum(axis=1, keepdims=True) + 1e-9)
            if (
                shares[: len(rows[first]), 1].mean() + shares[len(rows[first]) :, 0].mean()
            ) / 2 >= _CONTESTED:
                examples = [
                    best_examples(sample, rows[n], 1)[0].line.marked() for n in (first, second)
                ]
                yield Merge((first, second), len(both), examples)


def _slot_fillers(
    sample: MatchedSample,
) -> Iterator[tuple[Pattern, Slot, list[tuple[int, Filler, bool]]]]:
    """For each slot, its typed fillers: the line, the filler, and whether it lies outside the slot."""
    for pattern in sample.matcher.entry.patterns:
        found = defaultdict(list)
        for row in _settled(sample, pattern.number):
            item = sample.lines[row]
            for own in item.fit.slots if item.fit and item.fit.pattern is pattern else ():
                filler = item.case.filler(own.fit.phrase)
                if own.slot and filler and filler.meaning.types:
                    is_unlisted = own.slot.words and own.fit.signs[0][0] is Sign.NEAR_SET
                    found[own.slot].append(
                        (row, filler, own.fit.status in OUTSIDE or bool(is_unlisted))
                    )
        yield from ((pattern, slot, fillers) for slot, fillers in found.items())


def retypings(sample: MatchedSample) -> Iterator[Retyping]:
    ontology = sample.matcher.lexicon.ontology
    for pattern, slot, found in _slot_fillers(sample):
        listed = {name for own in slot.types if (name := ontology.resolve(own))}
        fillers, strays = [f for _, f, _ in found], [f for _, f, is_outside in found if is_outside]
        is_too_narrow = len(strays) >= max(_LEAST_STRAYS, _STRAY_SHARE * len(fillers))
        described = strays if is_too_narrow else fillers
        for name in best_types(described, [], ontology)[:1] if listed else ():
            inside = [filler for filler in described if share_of(filler, name) >= _SETTLED]
            words = [word for word, _ in Counter(map(word_of, inside)).most_common(_WORDS)]
            is_below = name not in listed and listed <= ontology.lineage[name]
            if len(words) < _LEAST_STRAYS:
                continue
            if is_too_narrow and listed.isdisjoint(ontology.lineage[name]):
                direction, text = "wider", widened(pattern, slot, Choice((name,)), ontology)
            elif (
                is_below
                and not slot.words
                and len(inside) >= max(_LEAST_FILLERS, _NEARLY_ALL * len(fillers))
            ):
                options = tuple(replace(o, type=name) if o.type else o for o in slot.options)
                changed = replace(slot, options=options)
                direction, text = (
                    "narrower",
                    _rewritten(pattern, slot, changed, slot.types[:1], name),
                )
            else:
                continue
            if text:
                yield Retyping(
                    pattern.number, str(slot.function), direction, [name], text, len(inside), words
                )


def fillings(sample: MatchedSample) -> tuple[list[Filling], list[Filling]]:
    """Words for the entry's sets; and words that keep breaking a type, which may be norms by now."""
    words: list[Filling] = []
    exploitations: list[Filling] = []
    for pattern, slot, found in _slot_fillers(sample):
        rows = defaultdict(list)
        for row, filler, is_outside in found:
            if is_outside and filler.meaning.kind is Kind.NOUN:
                rows[word_of(filler)].append(row)
        for word, own in ((word, own) for word, own in rows.items() if len(own) > 1):
            examples = [item.line.marked() for item in best_examples(sample, own)]
            (words if slot.words else exploitations).append(
                Filling(pattern.number, str(slot.function), word, len(own), examples)
            )
    return sorted(words, key=lambda own: -own.lines), sorted(
        exploitations, key=lambda own: -own.lines
    )


def widened(pattern: Pattern, slot: Slot, choice: Choice, ontology: Hierarchy) -> str:
    """The pattern with more types, or else more words, in one slot; nothing if it has them all."""
    first = next(option for option in slot.options if option.is_nominal)
    bare = replace(first, type="", index="", role="", words=(), open=False)
    if choice.types:
        more = [n for n in choice.types if not any(is_within(n, t, ontology) for t in slot.types)]
        return _with_types(pattern, slot, bare, more, ontology) if more else ""
    if first.words:
        options = (
            replace(o, words=(*choice.words, *o.words)) if o is first else o for o in slot.options
        )
        return _rewritten(
            pattern,
            slot,
            replace(slot, options=tuple(options)),
            first.words[:1],
            " | ".join([*choice.words, first.words[0]]),
        )
    added = (*slot.options, replace(bare, words=choice.words, open=choice.is_open))
    return _rewritten(pattern, slot, replace(slot, options=added), (), "")


def _with_types(
    pattern: Pattern, slot: Slot, bare: Option, more: Sequence[str], ontology: Hierarchy
) -> str:
    """A type that a new one holds is dropped, unless it has an index, a role or words of its own."""
    kept = [
        option
        for option in slot.options
        if replace(option, type="") != bare
        or not any(is_within(option.type, name, ontology) for name in more)
    ]
    wider = replace(slot, options=(*(replace(bare, type=name) for name in more), *kept))
    # The plain types at the slot's start are one stretch of its text, and so is the next one's name.
    typed = [option for option in slot.options if option.type]
    plain = len(list(takewhile(lambda option: replace(option, type="") == bare, typed)))
    old = typed[: plain + 1]
    new = [*more, *(option.type for option in old if option in kept)]
    return _rewritten(pattern, slot, wider, [option.type for option in old], " | ".join(new))


def _rewritten(pattern: Pattern, slot: Slot, changed: Slot, old: Sequence[str], new: str) -> str:
    """The user's own text with `new` for the alternatives `old`, if that gives the changed slot; else our wording."""
    wanted = replace(pattern, slots=tuple(changed if own is slot else own for own in pattern.slots))
    run = r"\s*[|/]\s*".join(map(re.escape, old))
    for place in re.finditer(rf"\b{run}\b", pattern.text, re.IGNORECASE) if old else ():
        text = pattern.text[: place.start()] + new + pattern.text[place.end() :]
        if _contents(parse_pattern(text, pattern.verb.lemma).slots) == _contents(wanted.slots):
            return text
    return format_pattern(wanted)


def _contents(slots: Sequence[Slot]) -> list[tuple[set[str], set[str]]]:
    return [(set(slot.types), set(slot.words)) for slot in slots]
