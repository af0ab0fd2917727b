"""Counting the frames of a corpus, chunk by chunk."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cpa.corpus.passages import Passage, Sentence
from cpa.corpus.sentences import sentences_of
from cpa.frames.lexicon import EXAMPLES_PER_FRAME, FrameLexicon, VerbFrames
from cpa.frames.recording import KeysByTable, record_use
from cpa.frames.sampling import SampledUse, UseSample
from cpa.semantics.words.verbs import is_verb, usual_spelling, verb_forms
from cpa.support.cache import digest
from cpa.syntax.building import clause_at, verb_tokens
from cpa.syntax.clause import Clause, Use
from cpa.syntax.parser import Parser
from cpa.syntax.tree import Tree

_LETTERS = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True)
class FrameCounter:
    """A function from a chunk of a corpus to its counts, which can be sent to another process.

    Its `repr` is part of the key under which an interrupted run is resumed.

    Attributes:
        parser: Parses the sentences that come without a tree.
        verbs: The verbs to count. If it is empty, all are counted.
        seed: Decides which sentences are kept as examples, and which are sampled.
        sampling: Whether to draw a sample of each verb's uses, from which to make its vector.
    """

    parser: Parser
    verbs: tuple[str, ...] = ()
    seed: int = 0
    sampling: bool = False

    def __call__(self, chunk: list[Passage]) -> dict[str, Any]:
        """The counts of a chunk as JSON data, with its sample, its length and what was skipped."""
        skipped: list[tuple[str, str]] = []
        sentences: list[Sentence] = []
        for passage in chunk:
            sentences += sentences_of(passage, skipped)
        to_parse = [sentence for sentence in sentences if self._is_worth_parsing(sentence.text)]
        trees = self.parser.sentence_trees(to_parse)
        sample = UseSample()
        lexicon = self.count(zip(to_parse, trees, strict=True), sample if self.sampling else None)
        return {
            "verbs": lexicon.plain(),
            "sample": dict(sample.uses),
            "sentences": len(sentences),
            "skipped": skipped,
        }

    def count(
        self, parsed: Iterable[tuple[Sentence, Tree]], sample: UseSample | None = None
    ) -> FrameLexicon:
        """The lexicon of some parsed sentences. Each use is also offered to `sample`."""
        lexicon = FrameLexicon()
        keys_by_verb: dict[str, KeysByTable] = defaultdict(lambda: defaultdict(list))
        for sentence, tree in parsed:
            for token in verb_tokens(tree):
                if self.verbs and tree.lower[token] not in self._listed_forms:
                    continue
                clause = clause_at(tree, token, sentence.text, with_surface=False)
                verb = self._verb_counted(clause)
                if verb and clause.use is Use.VERB:
                    frame = record_use(keys_by_verb[verb], clause, tree, token)
                    use_hash = digest(self.seed, clause.span[0], clause.text, size=8)
                    _offer_example(lexicon.verbs[verb], frame.number, clause, use_hash)
                    if sample:
                        sample.offer(verb, [SampledUse(use_hash, clause.text, *clause.span)])
        for verb, keys_by_table in keys_by_verb.items():
            entry = lexicon.verbs[verb]
            entry.uses = len(keys_by_table["frames"])
            for table, keys in keys_by_table.items():
                entry.counts[table] = Counter(keys)
        return lexicon

    @cached_property
    def _listed_forms(self) -> frozenset[str]:
        return frozenset(form for verb in self.verbs for form in verb_forms(verb))

    @cached_property
    def _listed_by_lemma(self) -> dict[str, str]:
        """Each listed verb under the spelling that its clauses will have."""
        return {usual_spelling(verb): verb for verb in self.verbs}

    def _is_worth_parsing(self, text: str) -> bool:
        """Whether a sentence may hold a verb that is to be counted."""
        return not self.verbs or not self._listed_forms.isdisjoint(_LETTERS.findall(text.lower()))

    def _verb_counted(self, clause: Clause) -> str | None:
        """The verb of the lexicon under which a clause is counted, if it is counted at all."""
        if not self.verbs:
            is_word = all(map(str.isalpha, clause.lemma.split("-")))
            return clause.lemma if is_word else None
        if clause.lemma in self._listed_by_lemma:
            return self._listed_by_lemma[clause.lemma]
        if not is_verb(clause.lemma):
            # A listed verb that WordNet lacks is known by its forms alone.
            for verb in self.verbs:
                if clause.word.lower() in verb_forms(verb):
                    return verb
        return None


def _offer_example(entry: VerbFrames, frame: str, clause: Clause, use_hash: str) -> None:
    """Keep the sentence as an example of the frame, if its hash is among the smallest."""
    kept = entry.examples.get(frame, [])
    if len(kept) >= EXAMPLES_PER_FRAME:
        largest_hash, _ = kept[-1]
        if use_hash > largest_hash:
            return
    start, end = clause.span
    marked = f"{clause.text[:start]}<{clause.word}>{clause.text[end:]}"
    entry.add_examples(frame, [[use_hash, marked]])
