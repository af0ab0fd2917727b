"""Finding the forms of verbs in a corpus, before anything is parsed."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from cpa.corpus.corpora import sentences_of
from cpa.corpus.lines import Line
from cpa.corpus.texts import Passage, Sentence, treebank
from cpa.semantics.words.forms import FormIndex
from cpa.semantics.words.verbs import verb_forms
from cpa.support import limits
from cpa.support.cache import digest

_CONTEXT_CHARACTERS = 300


class Candidate(NamedTuple):
    rank: str  # a seeded hash, by which a sample is drawn
    text: str
    start: int
    end: int
    source: str
    before: str
    after: str
    block: str  # the CoNLL-U of a sentence that has its own tree
    verb: str

    def line(self) -> Line:
        extra = {"source": self.source, "previous": self.before, "next": self.after}
        return Line(self.text, self.start, self.end, extra=extra)

    def sentence(self) -> Sentence:
        if self.block:
            return treebank.sentence(Passage("conllu", self.block, self.source))
        return Sentence(self.text, self.source)


@dataclass(frozen=True)
class CandidateFinder:
    verbs: tuple[str, ...]
    seed: int = 0

    @cached_property
    def _stems(self) -> list[str]:
        forms = sorted({form for verb in self.verbs for form in verb_forms(verb)})
        stems: list[str] = []
        for form in forms:
            stems += [form] * (not stems or not form.startswith(stems[-1]))
        return stems

    @cached_property
    def _index(self) -> FormIndex:
        return FormIndex(self.verbs)

    def is_worth_reading(self, passage: Passage) -> bool:
        """A quick test that keeps every passage with a hit, or with a fault to report."""
        kind, text, _ = passage
        lower = text.lower().replace("\xad", "")  # a soft hyphen may stand inside the word
        for stem in self._stems:
            if stem in lower:
                return True
        if kind == "skipped" or "\ufffd" in text or "\0" in text:
            return True
        if kind == "brackets":
            return text.count("(") != text.count(")")
        longest = limits.SENTENCE_CHARACTERS
        return len(text) > longest and text.count(". ") * longest < 2 * len(text)

    def __call__(self, chunk: list[Passage]) -> dict[str, Any]:
        found: list[Candidate] = []
        skipped: list[tuple[str, str]] = []
        for passage in chunk:
            sentences = sentences_of(passage, skipped)
            texts = ["", *(sentence.text for sentence in sentences), ""]
            for before, sentence, after in zip(texts, sentences, texts[2:], strict=False):
                found += (
                    Candidate(
                        digest(self.seed, start, sentence.text, size=8),
                        sentence.text,
                        start,
                        end,
                        sentence.source,
                        before[-_CONTEXT_CHARACTERS:],
                        after[:_CONTEXT_CHARACTERS],
                        passage.text if sentence.words else "",
                        verb,
                    )
                    for verb, start, end in self._index.find(sentence.text)
                )
        return {"found": found, "skipped": skipped}
