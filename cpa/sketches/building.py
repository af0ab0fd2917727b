"""The word sketch of some lines of a verb."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from cpa.corpus.labels import NOT_A_VERB, UNCLASSIFIED, label_order, pattern_of
from cpa.corpus.lines import Line
from cpa.frames.rules import Frame, frame_names, frame_of
from cpa.good_examples.ranks import EXAMPLE_MARK_KEY, ExampleMark
from cpa.good_examples.readability import sentence_penalty
from cpa.matched_sample import MatchedLine, MatchedSample
from cpa.matching.fits import FitStatus
from cpa.matching.verdict import Verdict
from cpa.patterns.model import Entry, Function
from cpa.semantics.lexicon import SemanticLexicon
from cpa.sketches.fillers import ADVERB, FUNCTIONS, GrammaticalFiller, Kind, fillers_of, is_use
from cpa.sketches.lexical_sets import grouping_types
from cpa.sketches.names import names_in, with_name_pooled
from cpa.sketches.results import Collocate, Example, LexicalSet, Relation, Sketch, UseShare
from cpa.sketches.scores import Background, log_dice
from cpa.syntax.clause import Clause

_EXAMPLES = 3  # that a collocate keeps ready to be shown
_PENALTY_A_CHARACTER = 0.1  # between verb and collocate; a rare word costs about 1
_UNLISTED_KINDS = (Kind.PRONOUN, Kind.POOLED)
_OFTEN_ADJUNCTS = (Function.PREPOSITIONAL, ADVERB)  # a pattern need have no slot for these


@dataclass(frozen=True)
class _CountedUse:
    """A use of the verb that the sketch counts. It has a match only if there is an entry."""

    row: int
    line: Line
    clause: Clause
    matched: MatchedLine | None

    @property
    def label(self) -> str:
        return self.matched.label if self.matched else pattern_of(self.line.label)

    @property
    def example_mark(self) -> str:
        return self.line.extra.get(EXAMPLE_MARK_KEY, "")

    @cached_property
    def frame(self) -> Frame | None:
        return frame_of(self.clause)

    @cached_property
    def penalty(self) -> float:
        return sentence_penalty(self.clause)


_Occurrence = tuple[_CountedUse, GrammaticalFiller]


def sketch_of(
    verb: str,
    lines: Sequence[Line],
    clauses: Sequence[Clause],
    *,
    lexicon: SemanticLexicon | None = None,
    frequencies: Mapping[str, float] | None = None,
) -> Sketch:
    """The sketch of some lines, without an entry.

    Copies of a line count once. Lines that a search found do not count, nor do those labelled `x`,
    nor unlabelled ones in which the word is not used as this verb.

    Args:
        verb: The verb's base form.
        lines: Its lines.
        clauses: The clause of each.
        lexicon: The semantic types of nouns. By default, the shipped ones.
        frequencies: The counts of word forms in the corpus that the lines come from. By default,
            the frequencies of general English.

    Returns:
        The sketch, in which each collocate has its lines and their positions in `lines`.
    """
    pairs = enumerate(zip(lines, clauses, strict=True))
    uses = [
        _CountedUse(row=row, line=line, clause=clause, matched=None)
        for row, (line, clause) in pairs
    ]
    return _sketch(verb, uses, lexicon or SemanticLexicon(), frequencies)


def sketch_of_sample(
    sample: MatchedSample, *, pattern: str = "", frequencies: Mapping[str, float] | None = None
) -> Sketch:
    """As `sketch_of`, for matched lines. If the entry has patterns, each collocate shows its own.

    With `pattern`, which is a number or `u`, only the lines that have it are counted.
    """
    entry = sample.matcher.entry
    uses = [
        _CountedUse(row=matched.row, line=matched.line, clause=matched.clause, matched=matched)
        for matched in sample.lines
    ]
    return _sketch(entry.verb, uses, sample.matcher.lexicon, frequencies, entry, pattern)


def _sketch(
    verb: str,
    given: Sequence[_CountedUse],
    lexicon: SemanticLexicon,
    frequencies: Mapping[str, float] | None,
    entry: Entry | None = None,
    pattern: str = "",
) -> Sketch:
    random = [use for use in given if not use.line.found_by]
    distinct = _without_copies(random)
    uses = [use for use in distinct if _is_counted(use, verb, pattern)]
    has_patterns = bool(entry and entry.patterns)
    builder = _RelationBuilder(lexicon, Background(verb, len(distinct), frequencies), has_patterns)
    names = names_in(use.line.text for use in distinct)
    relations = [
        builder.relation(function, name, occurrences)
        for (function, name), occurrences in _by_relation(uses, names).items()
    ]
    relations.sort(key=lambda each: (FUNCTIONS.index(each.function), -each.count, each.name))
    frames = [use.frame.number for use in uses if use.frame]
    return Sketch(
        verb=verb,
        uses=len(uses),
        relations=relations,
        passive=sum(use.clause.passive for use in uses) / max(1, len(uses)),
        forms=_shares([use.clause.word.lower() for use in uses], len(uses), {}),
        frames=_shares(frames, len(uses), frame_names()),
        patterns=_pattern_shares(uses, entry) if entry and has_patterns else [],
        pattern=pattern,
        lines=len(distinct),
        found_by_search=len(given) - len(random),
    )


def _without_copies(uses: Iterable[_CountedUse]) -> list[_CountedUse]:
    """One of each set of copies: the first that has a label, or else the first."""
    by_key: dict[str, _CountedUse] = {}
    for use in uses:
        earlier = by_key.get(use.line.key)
        if earlier is None or (use.line.label and not earlier.line.label):
            by_key[use.line.key] = use
    return list(by_key.values())


def _is_counted(use: _CountedUse, verb: str, pattern: str) -> bool:
    if pattern:
        return use.label == pattern
    if use.label[:1].isalnum():  # a sign such as `?` decides nothing
        return use.label != NOT_A_VERB
    return is_use(use.clause, verb)


def _by_relation(
    uses: Iterable[_CountedUse], names: frozenset[str]
) -> dict[tuple[str, str], list[_Occurrence]]:
    """The fillers under each function and relation. A word counts once for each use."""
    occurrences = defaultdict(list)
    for use in uses:
        seen = set()
        for filler in fillers_of(use.clause, use.frame):
            filler = with_name_pooled(filler, names)
            if (filler.relation, filler.lemma) not in seen:
                seen.add((filler.relation, filler.lemma))
                occurrences[filler.function, filler.relation].append((use, filler))
    return occurrences


def _commonest_first(names: Iterable[str]) -> dict[str, int]:
    """The count of each name. Ties are in a fixed order, whatever the order of the lines."""
    counts = Counter(names)
    return {name: counts[name] for name in sorted(counts, key=lambda name: (-counts[name], name))}


def _shares(names: Iterable[str], uses: int, descriptions: Mapping[str, str]) -> list[UseShare]:
    return [
        UseShare(name=name, description=descriptions.get(name, ""), count=count, share=count / uses)
        for name, count in _commonest_first(names).items()
    ]


def _pattern_shares(uses: Sequence[_CountedUse], entry: Entry) -> list[UseShare]:
    texts = {pattern.number: pattern.text_in_full for pattern in reversed(entry.patterns)}
    shares = _shares([use.label for use in uses], len(uses), texts)
    return sorted(shares, key=lambda share: label_order(share.name))


@dataclass(frozen=True, slots=True)
class _RelationBuilder:
    """Makes each relation of one sketch from its fillers."""

    lexicon: SemanticLexicon
    background: Background
    has_patterns: bool

    def relation(self, function: str, name: str, occurrences: list[_Occurrence]) -> Relation:
        count = len({use.row for use, _ in occurrences})
        words: dict[str, list[_Occurrence]] = defaultdict(list)
        unlisted: dict[str, list[_Occurrence]] = defaultdict(list)
        for use, filler in occurrences:
            by_lemma = unlisted if filler.kind in _UNLISTED_KINDS else words
            by_lemma[filler.lemma].append((use, filler))
        types = self._types(words)
        collocates = [
            self._collocate(group, count, types.get(lemma, "")) for lemma, group in words.items()
        ]
        collocates.sort(key=lambda each: (-each.score, -each.count, each.lemma))
        others = [self._collocate(group, count, "") for group in unlisted.values()]
        others.sort(key=lambda each: (-each.count, each.lemma))
        return Relation(
            name=str(name),
            function=str(function),
            count=count,
            collocates=collocates,
            others=others,
            types=_lexical_sets(collocates),
        )

    def _types(self, words: Mapping[str, list[_Occurrence]]) -> dict[str, str]:
        """The type of each noun. It is looked up in its commonest form, since `dues` is not `due`."""
        meanings = {}
        for lemma in sorted(words):
            if _main_kind(words[lemma]) is Kind.NOUN:
                commonest_form = next(iter(_commonest_first(_forms(words[lemma]))))
                meanings[lemma] = self.lexicon.word_meaning(commonest_form)
        counts = {lemma: len(words[lemma]) for lemma in meanings}
        return grouping_types(meanings, counts, self.lexicon.ontology)

    def _collocate(
        self, occurrences: list[_Occurrence], relation_count: int, type_name: str
    ) -> Collocate:
        count = len(occurrences)
        if count > 1:
            occurrences = sorted(occurrences, key=_example_order)
        uses = [use for use, _ in occurrences]
        lemma = occurrences[0][1].lemma
        everywhere = self.background.count(lemma, _main_kind(occurrences), _forms(occurrences))
        shown = [each for each in occurrences if each[0].example_mark != ExampleMark.REJECTED]
        patterns = {}
        unexplained = 0
        if self.has_patterns:
            patterns = _commonest_first(use.label for use in uses)
            unexplained = sum(map(_is_unexplained, occurrences))
        return Collocate(
            lemma=lemma,
            count=count,
            score=round(log_dice(count, relation_count, max(count, everywhere)), 2),
            type=type_name,
            example=shown[0][0].line.marked() if shown else "",
            patterns=patterns,
            unexplained=unexplained > count / 2,
            lines=[use.line for use in uses],
            rows=[use.row for use in uses],
            examples=[_example(*each) for each in shown[:_EXAMPLES]],
        )


def _main_kind(occurrences: Sequence[_Occurrence]) -> Kind:
    """A word's kind. It is a noun if the tagger ever says so."""
    kinds = [filler.kind for _, filler in occurrences]
    return Kind.NOUN if Kind.NOUN in kinds else kinds[0]


def _forms(occurrences: Sequence[_Occurrence]) -> list[str]:
    return [filler.phrase.word.lower() for _, filler in occurrences if filler.phrase]


def _example(use: _CountedUse, filler: GrammaticalFiller) -> Example:
    verb = use.line.start, use.line.end
    return Example(use.line.text, verb, filler.span or verb)


def _example_order(occurrence: _Occurrence) -> tuple[bool, bool, float, str]:
    """Pinned lines go first and rejected ones last. Otherwise readable ones, with the words close."""
    use, filler = occurrence
    start, _ = filler.span or use.clause.span
    return (
        use.example_mark != ExampleMark.PINNED,
        use.example_mark == ExampleMark.REJECTED,
        use.penalty + _PENALTY_A_CHARACTER * abs(start - use.line.start),
        use.line.text,
    )


def _is_unexplained(occurrence: _Occurrence) -> bool:
    """Whether the line has no pattern, or departs from its pattern in just this word."""
    use, filler = occurrence
    if use.label == UNCLASSIFIED:
        return True
    matched = use.matched
    if not (matched and filler.span and matched.verdict is Verdict.EXPLOITATION and matched.fit):
        return False
    position, _ = filler.span
    for deviation in matched.fit.deviations:
        status, span = deviation.fit.status, deviation.fit.span
        if status in (FitStatus.NEAR, FitStatus.COERCED):
            continue
        if status is FitStatus.EXTRA and filler.function in _OFTEN_ADJUNCTS:
            continue
        if deviation.fit.phrase and deviation.fit.phrase.head == filler.span:
            return True
        if span and not deviation.fit.phrase and span[0] <= position < span[1]:
            return True
    return False


def _lexical_sets(collocates: Iterable[Collocate]) -> list[LexicalSet]:
    by_type = defaultdict(list)
    for collocate in collocates:
        if collocate.type:
            by_type[collocate.type].append(collocate)
    sets = [
        LexicalSet(name, sum(each.count for each in members), [each.lemma for each in members])
        for name, members in by_type.items()
    ]
    return sorted(sets, key=lambda each: (-each.count, each.type))
