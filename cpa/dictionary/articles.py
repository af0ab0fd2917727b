"""All that is published of a verb. The writers see nothing else, so nothing else can leak."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from cpa.corpus.labels import UNCLASSIFIED
from cpa.coverage.examples import Standing, published_examples, standing_of
from cpa.coverage.fillers import share_of
from cpa.coverage.matched import MatchedLine, MatchedSample
from cpa.matching.evidence import Status
from cpa.matching.readings import Filler
from cpa.patterns.formatting import format_slot
from cpa.patterns.model import Entry, Pattern, Slot
from cpa.patterns.notation import parse_pattern
from cpa.patterns.type_names import TypeNames
from cpa.patterns.written import REMARK
from cpa.semantics.hierarchy import Hierarchy
from cpa.semantics.lexicon import Kind, content_of
from cpa.semantics.words.nouns import noun_bases
from cpa.syntax.clause import Phrase

_NOUNS_SHOWN = 15
_MUCH_RARER = 1.5  # in powers of ten
_HAS_THE_TYPE = 0.5  # of a noun's meaning
_IN_THE_WORDING = frozenset({"no object", "no adverbial"})  # these flags read as part of a pattern
_FOR_THE_EDITOR = frozenset({"see comment"})
_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_LEADING_BRACKET = re.compile(r"\s*(\[[^\[\]{}]*\]|(pv|idiom|see comment)\b)", re.I)


@dataclass(frozen=True, slots=True)
class Collocate:
    function: str
    lemma: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Citation:
    text: str
    start: int
    end: int
    collocates: tuple[Collocate, ...]

    def parts(self) -> tuple[str, str, str]:
        return self.text[: self.start], self.text[self.start : self.end], self.text[self.end :]


@dataclass(frozen=True, slots=True)
class SlotNouns:
    function: str
    text: str
    nouns: dict[str, int]
    of_type: dict[str, list[str]]  # for each of the types, the nouns that have it


@dataclass(frozen=True, slots=True)
class Sense:
    number: str
    wording: str
    implicatures: tuple[str, ...]  # the main one first
    flags: tuple[str, ...]
    types: dict[str, str]  # as written, and by the ontology's own name
    share: str
    fraction: float
    examples: tuple[Citation, ...]
    slots: tuple[SlotNouns, ...]


@dataclass(frozen=True, slots=True)
class Article:
    verb: str
    basis: str  # what the shares rest on
    senses: tuple[Sense, ...]


def as_text(text: str) -> str:
    """Of the same length, without what XML forbids or what would turn the reading direction."""
    return _NOT_TEXT.sub(" ", text)


def article_of(
    entry: Entry, sample: MatchedSample | None, ontology: Hierarchy, examples: int
) -> Article:
    senses = (_sense(pattern, sample, ontology, examples) for pattern in entry.patterns)
    return Article(entry.verb, _basis(sample), tuple(senses))


def _basis(sample: MatchedSample | None) -> str:
    if not (sample and sample.uses):
        return "There are no corpus lines for this verb, and so no shares or examples."
    uses, labelled = len(sample.uses), _labelled(sample)
    lines, lacking = f"{uses:,} corpus line{'s' * (uses > 1)}", len(sample.by_label[UNCLASSIFIED])
    if labelled == uses:
        basis = f"Shares rest on the labels of {lines}."
    elif labelled:
        basis = (
            f"Shares are estimates from {lines}: {labelled:,} labelled, "
            f"and {uses - labelled:,} matched automatically."
        )
    else:
        basis = f"Shares are estimates from {lines}, matched automatically."
    # A count of lines and no more: the matcher's doubtful lines often do have a pattern.
    return basis + f" No pattern was found for {lacking:,} of them." * bool(lacking)


def _labelled(sample: MatchedSample) -> int:
    return sum(bool(sample.lines[row].given) for row in sample.uses)


def _percent(count: int, sample: MatchedSample) -> str:
    uses = len(sample.uses)
    rounded = f"{count / uses:.0%}"
    if 0 < count < uses and rounded in ("0%", "100%"):
        return "under 1%" if rounded == "0%" else "over 99%"
    return "about " * (_labelled(sample) < uses) + rounded


def _sense(
    pattern: Pattern, sample: MatchedSample | None, ontology: Hierarchy, examples: int
) -> Sense:
    rows = sample.by_label[pattern.number] if sample else []
    lines = [sample.lines[row] for row in rows] if sample else []
    norms = [line for line in lines if standing_of(line) <= Standing.SURE_NORM]
    written = (name for slot in pattern.slots for name in slot.types)
    types = {name: own for name in written if (own := ontology.resolve(name))}
    flags = (
        *sorted(pattern.flags - _IN_THE_WORDING - _FOR_THE_EDITOR),
        *(f"{key}: {value}" for key, value in pattern.notes),
    )
    slots = (
        _slot_nouns(slot, types, list(_nouns(norms, at))) for at, slot in enumerate(pattern.slots)
    )
    names = TypeNames.with_own(ontology.parents)
    meanings = (
        names.spelt_out(REMARK.sub("", own)) for own in (pattern.implicature, *pattern.secondary)
    )
    return Sense(
        as_text(pattern.number),
        as_text(_wording(pattern)),
        _filled(map(as_text, meanings)),
        _filled(map(as_text, flags)),
        types,
        _percent(len(rows), sample) if sample and sample.uses else "",
        len(rows) / len(sample.uses) if sample and rows else 0.0,
        tuple(map(_citation, published_examples(sample, rows, examples) if sample else ())),
        tuple(slots),
    )


def _filled(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(text.strip() for text in texts if text.strip()))


def _wording(pattern: Pattern) -> str:
    """As its author wrote it, less the flags at its start, which are shown apart."""
    text, kept, verb = REMARK.sub("", pattern.text_in_full), "", pattern.verb.lemma
    while bracket := _LEADING_BRACKET.match(text):
        alone = parse_pattern(f"{bracket[0]} {verb}", verb)
        if not (alone.flags or alone.notes):
            break
        kept += bracket[0] * bool(alone.flags & _IN_THE_WORDING)
        text = text[bracket.end() :]
    return (kept + text).strip()


def _nouns(lines: Sequence[MatchedLine], at: int) -> Iterator[Filler]:
    """Common nouns only: a name says nothing of the pattern, and may be somebody's.

    In a norm, a noun that is far outside the slot's types is mostly a slip of the parser.
    """
    for item in lines:
        fit = item.fit.slots[at].fit if item.fit else None
        if fit and fit.status is not Status.OUTSIDE and (filler := item.case.filler(fit.phrase)):
            is_common = content_of(filler.phrase).tag in ("NN", "NNS")
            if is_common and filler.meaning.kind is Kind.NOUN and not filler.phrase.inferred:
                yield filler


def _headword(phrase: Phrase) -> str:
    """A parser's rules make `specie` of `species`."""
    from wordfreq import zipf_frequency

    word, lemma = phrase.word.lower(), phrase.lemma
    if phrase.tag == "NNS" and lemma in (bases := noun_bases(word)):
        if word in bases and zipf_frequency(word, "en") - zipf_frequency(lemma, "en") > _MUCH_RARER:
            lemma = word
    return as_text(lemma)


def _noun_of(filler: Filler) -> str:
    return _headword(content_of(filler.phrase)).lower()


def _slot_nouns(slot: Slot, types: dict[str, str], fillers: Sequence[Filler]) -> SlotNouns:
    counts = Counter(sorted(_noun_of(filler) for filler in fillers))
    nouns = dict(counts.most_common(_NOUNS_SHOWN))
    of_type = {
        name: sorted(
            {_noun_of(f) for f in fillers if share_of(f, name) >= _HAS_THE_TYPE} & {*nouns}
        )
        for name in (types[written] for written in slot.types if written in types)
    }
    return SlotNouns(str(slot.function), as_text(format_slot(slot)), nouns, of_type)


def _citation(item: MatchedLine) -> Citation:
    filled = (
        (own.slot.function, own.fit.phrase)
        for own in (item.fit.slots if item.fit else ())
        if own.slot and own.fit.status is not Status.MISSING
    )
    collocates = {
        phrase.head: Collocate(str(function), _headword(phrase), *phrase.head)
        for function, phrase in filled
        if phrase
    }
    line = item.line
    return Citation(
        as_text(line.text), line.start, line.end, tuple(collocates[at] for at in sorted(collocates))
    )
