"""The first step of tagging: parsing and encoding a batch of sentences, which needs no entry."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cpa.corpus.passages import Passage, Sentence
from cpa.senses.encoder import Encoder, EncodingRequest
from cpa.senses.usages import encoded_together
from cpa.syntax.building import clause_at
from cpa.syntax.clause import Clause, Span
from cpa.syntax.parser import Parser
from cpa.syntax.repair.verb_group import is_verb_use
from cpa.syntax.tree import Tree

Vectors = dict[EncodingRequest, np.ndarray]


class SentenceToTag(NamedTuple):
    """A sentence, with the verb, the start and the end of each verb form that was found in it.

    Attributes:
        block: The CoNLL-U block that it came in, if that is to be written back.
    """

    sentence: Sentence
    forms: Sequence[tuple[str, int, int]]
    block: Passage | None = None


class VerbTools(NamedTuple):
    """The parser and the encoder for one verb. A model keeps those that it was trained with."""

    parser: Parser
    encoder: Encoder | None


class VerbUse(NamedTuple):
    """A use that is to be tagged, with the answer to what its predictor will ask of the encoder."""

    verb: str
    clause: Clause
    vectors: Vectors


class AnalysedSentence(NamedTuple):
    """A sentence's tree, and the uses in it."""

    tree: Tree
    uses: list[VerbUse]


@dataclass(frozen=True)
class Batch:
    """Some sentences, with all that a worker process needs to analyse them.

    Attributes:
        sentences: The sentences, each of which has a form of one of the verbs.
        tools: The tools of each of those verbs.
        all_forms: Whether nouns and the like count as uses too, as in `cpa predict`.
    """

    sentences: Sequence[SentenceToTag]
    tools: Mapping[str, VerbTools]
    all_forms: bool = False

    def analysed(self) -> list[AnalysedSentence]:
        """Each sentence's analysis. A parser or an encoder reads it once for all its verbs."""
        trees = self._parse()
        clauses = list(map(self._clauses, self.sentences, trees))
        vectors = self._encode([pair for pairs in clauses for pair in pairs])
        analysed = []
        for tree_by_parser, pairs in zip(trees, clauses, strict=True):
            uses = [
                VerbUse(verb, clause, vectors[self.tools[verb].encoder, clause.text, clause.span])
                for verb, clause in pairs
            ]
            any_tree = next(iter(tree_by_parser.values()))
            analysed.append(AnalysedSentence(any_tree, uses))
        return analysed

    def _parse(self) -> list[dict[Parser, Tree]]:
        """For each sentence, its tree by each parser that one of its verbs needs."""
        wanted: dict[Parser, dict[int, Sentence]] = defaultdict(dict)
        trees: list[dict[Parser, Tree]] = [{} for _ in self.sentences]
        for position, (sentence, forms, _) in enumerate(self.sentences):
            for verb, _, _ in forms:
                wanted[self.tools[verb].parser][position] = sentence
        for parser, sentences in wanted.items():
            parsed = parser.sentence_trees(list(sentences.values()))
            for position, tree in zip(sentences, parsed, strict=True):
                trees[position][parser] = tree
        return trees

    def _clauses(
        self, found: SentenceToTag, trees: Mapping[Parser, Tree]
    ) -> list[tuple[str, Clause]]:
        """The verb and the clause of each use in a sentence."""
        pairs = []
        for verb, start, end in found.forms:
            tree = trees[self.tools[verb].parser]
            if self.all_forms or is_verb_use(tree, start, verb):
                clause = clause_at(tree, tree.token_at(start), found.sentence.text, (start, end))
                pairs.append((verb, clause))
        return pairs

    def _encode(
        self, pairs: Sequence[tuple[str, Clause]]
    ) -> dict[tuple[Encoder | None, str, Span], Vectors]:
        """The vectors by encoder, sentence and target. They are empty where there is no encoder."""
        wanted: dict[Encoder, list[Clause]] = defaultdict(list)
        for verb, clause in pairs:
            if encoder := self.tools[verb].encoder:
                wanted[encoder].append(clause)
        vectors: dict[tuple[Encoder | None, str, Span], Vectors] = defaultdict(dict)
        for encoder, clauses in wanted.items():
            for request, rows in encoded_together(clauses, encoder).items():
                vectors[encoder, request.text, request.spans[0]][request] = rows
        return vectors
