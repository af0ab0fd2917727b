"""Tagging a batch of sentences: the one step that the command, the library and spaCy share."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Protocol

from cpa.classifiers.model import Prediction
from cpa.corpus.labels import NOT_A_VERB, pattern_of
from cpa.corpus.lines import Line
from cpa.corpus.texts import Sentence
from cpa.matching.matcher import Matcher
from cpa.matching.readings import prepare_lines
from cpa.patterns.model import Entry
from cpa.semantics.lexicon import SemanticLexicon
from cpa.senses.encoder import Encoder
from cpa.senses.usages import usages_of
from cpa.syntax.building import clause_at
from cpa.syntax.clause import Clause
from cpa.syntax.parser import Parser
from cpa.syntax.repair.verb_group import is_verb_use
from cpa.syntax.tree import Tree
from cpa.tagging.sharing import ReadyEncoder, ReadyParser
from cpa.tagging.slots import filled_slots
from cpa.tagging.tags import FilledSlot, Tag

_DECIMALS = 3


class Predictor(Protocol):
    """A dataclass: a trained model, or an entry with its reference sample."""

    @property
    def parser(self) -> Parser: ...
    @property
    def encoder(self) -> Encoder | None: ...
    def predictions(self, lines: Sequence[Line]) -> list[Prediction]: ...


@dataclass(frozen=True)
class VerbTagger:
    """The `entry` is today's, which may have been reworded since a model was trained."""

    verb: str
    predictor: Predictor
    entry: Entry | None
    lexicon: SemanticLexicon

    @cached_property
    def _matcher(self) -> Matcher | None:
        return Matcher(self.entry, self.lexicon, self.predictor.encoder) if self.entry else None

    def tags(self, clauses: Sequence[Clause], encoder: ReadyEncoder | None) -> Iterator[Tag]:
        lines = [Line(clause.text, *clause.span) for clause in clauses]
        parser = ReadyParser(ready=dict(zip(lines, clauses, strict=True)))
        predictor = replace(self.predictor, parser=parser, encoder=encoder)  # type: ignore[type-var]
        predictions = predictor.predictions(lines)
        meant = self._meant(clauses, [own.label for own in predictions], encoder)
        for at, (line, own) in enumerate(zip(lines, predictions, strict=True)):
            implicature, slots = meant.get(at, ("", ()))
            yield Tag(
                self.verb, own.label, round(own.confidence, _DECIMALS), implicature,
                line.start, line.end, slots, line.left, line.node, line.right,
            )  # fmt: skip

    def _meant(
        self, clauses: Sequence[Clause], labels: Sequence[str], encoder: ReadyEncoder | None
    ) -> dict[int, tuple[str, tuple[FilledSlot, ...]]]:
        """The implicature and the filled slots, for each line that has a pattern of the entry."""
        if not (matcher := self._matcher):
            return {}
        known = set(matcher.entry.numbers)
        numbers = {at: own if own in known else pattern_of(own) for at, own in enumerate(labels)}
        numbers = {at: number for at, number in numbers.items() if number in known}
        usages = usages_of([clauses[at] for at in numbers], encoder)
        cases = prepare_lines(usages, self.lexicon)
        fits = matcher.fits_to(cases, list(numbers.values()))
        return {
            at: (fit.pattern.implicature, tuple(filled_slots(case, fit, self.lexicon.ontology)))
            for at, case, fit in zip(numbers, cases, fits, strict=True)
        }


class Found(NamedTuple):
    """A sentence, and the forms of the verbs in it."""

    sentence: Sentence
    forms: Sequence[tuple[str, int, int]]  # verb, start, end


class Tagged(NamedTuple):
    tags: list[Tag]
    tree: Tree | None


@dataclass(frozen=True)
class Batch:
    """With `all_forms`, nouns and the like are tagged too, as `cpa predict` would tag them."""

    found: Sequence[Found]
    verbs: Mapping[str, VerbTagger] = field(repr=False)
    all_forms: bool = False

    def tagged(self) -> list[Tagged]:
        trees, clauses = self._trees(), defaultdict(list)
        for at, (sentence, forms) in enumerate(self.found):
            for verb, start, end in forms:
                tree = trees[self.verbs[verb].predictor.parser][at]
                if self.all_forms or is_verb_use(tree, start, verb):
                    clause = clause_at(tree, tree.token_at(start), sentence.text, (start, end))
                    clauses[verb].append((at, clause))
        encoders = self._encoders(clauses)
        tags: list[list[Tag]] = [[] for _ in self.found]
        for verb, own in clauses.items():
            tagger, (places, its_clauses) = self.verbs[verb], zip(*own, strict=True)
            made = tagger.tags(its_clauses, encoders.get(tagger.predictor.encoder))
            for at, tag in zip(places, made, strict=True):
                tags[at] += [tag] * (self.all_forms or tag.pattern != NOT_A_VERB)
        any_tree = {at: tree for own in trees.values() for at, tree in own.items()}
        return [
            Tagged(sorted(own, key=lambda tag: (tag.start, -tag.confidence)), any_tree.get(at))
            for at, own in enumerate(tags)
        ]

    def _trees(self) -> dict[Parser, dict[int, Tree]]:
        """A model keeps the parser that it was trained with, so there may be several."""
        wanted: dict[Parser, dict[int, Sentence]] = defaultdict(dict)
        for at, (sentence, forms) in enumerate(self.found):
            for verb, _, _ in forms:
                wanted[self.verbs[verb].predictor.parser][at] = sentence
        return {
            parser: dict(zip(own, parser.sentence_trees(list(own.values())), strict=True))
            for parser, own in wanted.items()
        }

    def _encoders(
        self, clauses: Mapping[str, Sequence[tuple[int, Clause]]]
    ) -> dict[Encoder | None, ReadyEncoder]:
        wanted: dict[Encoder, list[Clause]] = defaultdict(list)
        for verb, own in clauses.items():
            if encoder := self.verbs[verb].predictor.encoder:
                wanted[encoder] += [clause for _, clause in own]
        return {encoder: ReadyEncoder.of(encoder, own) for encoder, own in wanted.items()}
