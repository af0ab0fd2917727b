"""The dictionary's article on a verb.

It holds all that is published. The writers see nothing else, so nothing else can leak.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from cpa.corpus.labels import NOT_A_VERB, UNCLASSIFIED
from cpa.corpus.model_answer import MODEL_LABELLED
from cpa.dictionary.wording import flags_of, implicatures_of, printable, wording_of
from cpa.drafting.fillers import type_share
from cpa.good_examples.ranks import ExampleRank, example_rank
from cpa.good_examples.selection import published_examples
from cpa.matched_sample import MatchedLine, MatchedSample
from cpa.matching.fits import FitStatus
from cpa.matching.readings import Filler
from cpa.matching.verdict import seems_to_have_no_pattern
from cpa.patterns.formatting import format_slot
from cpa.patterns.model import Entry, Pattern, Slot
from cpa.semantics.hierarchy import Hierarchy
from cpa.semantics.meaning import HeadKind
from cpa.semantics.phrase import Phrase
from cpa.semantics.words.nouns import noun_bases
from cpa.support.shares import share_in_words

_MOST_NOUNS_SHOWN = 15  # for each slot
_LEAST_TYPE_SHARE = 0.5  # of a noun's meaning, for it to be listed under a type
_MUCH_RARER = 1.5  # a difference in word frequency, in powers of ten


@dataclass(frozen=True, slots=True)
class CitedFiller:
    """The word that fills a slot in a citation.

    Attributes:
        function: The slot's function, such as `object`.
        lemma: The word's headword.
        start: Where the word starts in the citation's text.
        end: Where it ends.
    """

    function: str
    lemma: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Citation:
    """An example sentence.

    Attributes:
        text: The sentence.
        start: Where the verb starts in it.
        end: Where the verb ends.
        fillers: The words that fill the pattern's slots, from left to right.
    """

    text: str
    start: int
    end: int
    fillers: tuple[CitedFiller, ...]

    def parts(self) -> tuple[str, str, str]:
        """The text before the verb, the verb, and the text after it."""
        return self.text[: self.start], self.text[self.start : self.end], self.text[self.end :]


@dataclass(frozen=True, slots=True)
class SlotNouns:
    """The common nouns that fill one slot in a pattern's norms.

    Attributes:
        function: The slot's function, such as `object`.
        text: The slot in the pattern notation.
        nouns: The number of lines for each of the commonest nouns, the commonest first.
        of_type: For each of the slot's types, those of the nouns that have it.
    """

    function: str
    text: str
    nouns: dict[str, int]
    of_type: dict[str, list[str]]


@dataclass(frozen=True, slots=True)
class Sense:
    """One pattern, as readers see it.

    Attributes:
        number: The pattern's number.
        wording: The pattern, without the flags at its start.
        implicatures: Its implicatures, the main one first.
        flags: Its flags and notes, such as `idiom` or `register: informal`.
        types: The ontology's name for each type, under the name that the pattern writes.
        share: Its share of the verb uses in words, such as `about 12%`; empty with no sample.
        fraction: The same share as a number.
        examples: Its examples, the best first.
        slots: The nouns of each slot, in the pattern's order.
    """

    number: str
    wording: str
    implicatures: tuple[str, ...]
    flags: tuple[str, ...]
    types: dict[str, str]
    share: str
    fraction: float
    examples: tuple[Citation, ...]
    slots: tuple[SlotNouns, ...]


@dataclass(frozen=True, slots=True)
class Article:
    """All that is published of one verb.

    Attributes:
        verb: The headword.
        basis: A sentence or two on what the shares rest on.
        senses: A sense for each pattern, in the entry's order.
    """

    verb: str
    basis: str
    senses: tuple[Sense, ...]


def article_of(
    entry: Entry, sample: MatchedSample | None, ontology: Hierarchy, examples: int
) -> Article:
    """The article for an entry, with up to so many `examples` for each pattern.

    `sample` is None for a verb with no lines.
    """
    senses = [_sense(pattern, sample, ontology, examples) for pattern in entry.patterns]
    return Article(verb=entry.verb, basis=_basis(sample), senses=tuple(senses))


def _sense(
    pattern: Pattern, sample: MatchedSample | None, ontology: Hierarchy, example_count: int
) -> Sense:
    share, fraction = "", 0.0
    norms: list[MatchedLine] = []
    examples: list[MatchedLine] = []
    if sample and sample.uses:
        rows = sample.by_label[pattern.number]
        if sample.random_uses:
            fraction = sample.share(rows) or 0.0
            share = _share_of_uses(fraction, sample, has_lines=bool(rows))
        # A noun that was searched for would seem to be the commonest in its slot.
        lines = [sample.lines[row] for row in sample.random_rows(rows)]
        norms = [matched for matched in lines if example_rank(matched) <= ExampleRank.SURE_NORM]
        examples = published_examples(sample, rows, example_count)

    types = {}
    slots = []
    for index, slot in enumerate(pattern.slots):
        slot_types = _known_types(slot, ontology)
        types.update(slot_types)
        slots.append(_slot_nouns(slot, slot_types.values(), list(_common_nouns(norms, index))))

    return Sense(
        number=printable(pattern.number),
        wording=wording_of(pattern),
        implicatures=implicatures_of(pattern, ontology),
        flags=flags_of(pattern),
        types=types,
        share=share,
        fraction=fraction,
        examples=tuple(_citation(matched) for matched in examples),
        slots=tuple(slots),
    )


def _basis(sample: MatchedSample | None) -> str:
    """What the shares rest on, for readers."""
    if not (sample and sample.uses):
        return "There are no corpus lines for this verb, and so no shares or examples."
    if not sample.random_uses:
        return "There are no shares, since the corpus lines were found by searching, not drawn at random."
    uses = len(sample.random_uses)
    labelled = _count_labelled_uses(sample)
    lines = "1 corpus line" if uses == 1 else f"{uses:,} corpus lines"
    if labelled == uses:
        basis = f"Shares rest on the labels of {lines}."
    elif answered := sum(1 for matched in sample.random_uses if matched.answer):
        counts = {
            "labelled": labelled,
            MODEL_LABELLED: answered,
            "matched automatically": uses - labelled - answered,
        }
        parts = ", ".join(f"{count:,} {how}" for how, count in counts.items() if count)
        basis = f"Shares are estimates from {lines}: {parts}."
    elif labelled:
        basis = (
            f"Shares are estimates from {lines}: {labelled:,} labelled, "
            f"and {uses - labelled:,} matched automatically."
        )
    else:
        basis = f"Shares are estimates from {lines}, matched automatically."
    # A count of lines and no more: the matcher's doubtful lines often do have a pattern.
    if uncovered := len(sample.random_rows(sample.by_label[UNCLASSIFIED])):
        basis += f" No pattern was found for {uncovered:,} of them."
    if doubtful := sum(map(_fits_only_in_form, sample.random_uses)):
        basis += f" The shares include {doubtful:,} whose form fits a pattern, but probably not the meaning."
    if left_out := sum(
        1 for line in sample.random_lines if line.answer and line.label == NOT_A_VERB
    ):
        basis += f" Another {left_out:,} were {MODEL_LABELLED} as no use of the verb."
    if found := sample.found_by_search:
        basis += f" The shares leave out {found:,} more, found by searching."
    return basis


def _fits_only_in_form(matched: MatchedLine) -> bool:
    """Whether a line keeps its pattern only because it fits in every slot."""
    match = matched.suggested
    return not matched.given and match.covered and seems_to_have_no_pattern(match.probabilities)


def _count_labelled_uses(sample: MatchedSample) -> int:
    return sum(1 for matched in sample.random_uses if matched.given)


def _share_of_uses(fraction: float, sample: MatchedSample, has_lines: bool) -> str:
    """A pattern's share of the verb uses, for readers."""
    is_estimate = _count_labelled_uses(sample) < len(sample.random_uses)
    if fraction == 0 and has_lines:
        return "not in the sample"  # only a search has found it
    if fraction == 0 and is_estimate:
        return "none found"
    return share_in_words(fraction, is_estimate)


def _known_types(slot: Slot, ontology: Hierarchy) -> dict[str, str]:
    """The ontology's name for each of the slot's types that it knows, under the written name."""
    types = {}
    for written in slot.types:
        if name := ontology.resolve(written):
            types[written] = name
    return types


def _common_nouns(norms: Sequence[MatchedLine], slot_index: int) -> Iterator[Filler]:
    """The common nouns in one slot. A name says nothing of the pattern, and may be somebody's."""
    for matched in norms:
        if matched.fit is None:
            continue
        fit = matched.fit.slots[slot_index].fit
        if fit.status is FitStatus.OUTSIDE:  # in a norm, that is mostly a slip of the parser
            continue
        filler = matched.prepared.filler(fit.phrase)
        if filler is None or filler.phrase.inferred:
            continue
        if filler.meaning.kind is HeadKind.NOUN and filler.phrase.tag in ("NN", "NNS"):
            yield filler


def _slot_nouns(slot: Slot, types: Iterable[str], fillers: Sequence[Filler]) -> SlotNouns:
    """The commonest nouns among a slot's fillers, and those of them that have each type."""
    headwords = [_headword(filler.phrase).lower() for filler in fillers]
    counts = Counter(sorted(headwords))  # sorted, so that ties fall in alphabetical order
    nouns = dict(counts.most_common(_MOST_NOUNS_SHOWN))
    of_type = {}
    for name in types:
        members = {
            headword
            for headword, filler in zip(headwords, fillers, strict=True)
            if headword in nouns and type_share(filler, name) >= _LEAST_TYPE_SHARE
        }
        of_type[name] = sorted(members)
    return SlotNouns(
        function=str(slot.function), text=printable(format_slot(slot)), nouns=nouns, of_type=of_type
    )


def _headword(phrase: Phrase) -> str:
    """The phrase's lemma, unless the parser's rules made a rare word of a plural.

    They make `specie` of `species`, which is a noun's base form too and is far commoner.
    """
    from wordfreq import zipf_frequency

    word, lemma = phrase.word.lower(), phrase.lemma
    if phrase.tag == "NNS" and {word, lemma}.issubset(noun_bases(word)):
        if zipf_frequency(word, "en") - zipf_frequency(lemma, "en") > _MUCH_RARER:
            return printable(word)
    return printable(lemma)


def _citation(matched: MatchedLine) -> Citation:
    """A line as an example, with the place of each slot's filler."""
    fillers = {}
    for slot_fit in matched.fit.slots if matched.fit else ():
        slot, phrase = slot_fit.slot, slot_fit.fit.phrase
        if slot and phrase and slot_fit.fit.status is not FitStatus.MISSING:
            start, end = phrase.head
            fillers[start, end] = CitedFiller(
                function=str(slot.function), lemma=_headword(phrase), start=start, end=end
            )
    return Citation(
        text=printable(matched.line.text),
        start=matched.line.start,
        end=matched.line.end,
        fillers=tuple(fillers[span] for span in sorted(fillers)),
    )
