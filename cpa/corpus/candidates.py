"""Finding the forms of verbs in a corpus, before anything is parsed."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cpa.corpus.lines import FOUND_BY, Line
from cpa.corpus.passages import Passage, PassageKind, Sentence
from cpa.corpus.sentences import NOT_TEXT, sentences_of
from cpa.corpus.texts import treebank
from cpa.semantics.words.forms import FormIndex
from cpa.semantics.words.nouns import word_keys
from cpa.semantics.words.spelling import spellings
from cpa.semantics.words.verbs import is_verb, verb_bases, verb_forms
from cpa.support import limits
from cpa.support.cache import digest

_CONTEXT_CHARACTERS = 300
_SOFT_HYPHEN = "\xad"
_WORD = re.compile(r"[^\W_]+")

# Groups of words and phrases. A sentence must have one of each group.
NeededWords = tuple[tuple[str, ...], ...]


class Candidate(NamedTuple):
    """A form of a verb in a sentence of a corpus. It may yet turn out to be another word.

    It is a tuple, so that it sorts by its rank and can be saved as JSON.
    """

    rank: str  # a seeded hash, by which a sample is drawn
    text: str  # the sentence
    start: int
    end: int
    source: str
    before: str  # the end of the previous sentence
    after: str  # the start of the next sentence
    conllu: str  # the sentence's block, if it has a tree of its own
    verb: str

    @property
    def form(self) -> str:
        """The word as it is written."""
        return self.text[self.start : self.end]

    def line(self, found_by: str = "") -> Line:
        """The candidate as a concordance line, with no id yet. `found_by` is a search in words."""
        extra = {"source": self.source, "previous": self.before, "next": self.after}
        extra[FOUND_BY] = found_by
        return Line(self.text, self.start, self.end, extra=extra)

    def sentence(self) -> Sentence:
        """The candidate's sentence, with its own tree if it has one."""
        if self.conllu:
            return treebank.sentence(Passage(PassageKind.CONLLU, self.conllu, self.source))
        return Sentence(self.text, self.source)


@dataclass(frozen=True)
class CandidateFinder:
    """Finds the forms of some verbs in passages, and ranks them in the order that a seed gives.

    A sentence that lacks the `needed` words gives no candidate.
    """

    verbs: tuple[str, ...]
    seed: int = 0
    needed: NeededWords = ()

    def has_needed_words(self, text: str) -> bool:
        """Whether a sentence has a word of each group, in either spelling, singular or plural."""
        if not self._needed_keys:
            return True
        keys: set[str] = set()
        for word in _WORD.findall(text.lower()):
            keys.update(word_keys(word))
            keys.add(word.removesuffix("s"))  # the plural of a noun that WordNet lacks
        return not any(map(keys.isdisjoint, self._needed_keys))

    def is_worth_reading(self, passage: Passage) -> bool:
        """A quick test that keeps every passage that has a form, or a fault to report."""
        kind, text, _ = passage
        lower = text.lower().replace(_SOFT_HYPHEN, "")
        for prefix in self._prefixes:
            if prefix in lower:
                return True
        if kind == PassageKind.SKIPPED or NOT_TEXT in text or "\0" in text:
            return True
        if kind == PassageKind.BRACKETS:
            return text.count("(") != text.count(")")
        # With full stops more than half the limit apart, a sentence may well be too long.
        longest = limits.SENTENCE_CHARACTERS
        return len(text) > longest and text.count(". ") * longest < 2 * len(text)

    def find(self, passages: Iterable[Passage]) -> tuple[list[Candidate], list[tuple[str, str]]]:
        """The candidates in some passages, and the reason and source of each piece skipped."""
        candidates: list[Candidate] = []
        skipped: list[tuple[str, str]] = []
        for passage in passages:
            candidates += self._candidates_in(passage, sentences_of(passage, skipped))
        return candidates, skipped

    def _candidates_in(self, passage: Passage, sentences: list[Sentence]) -> Iterator[Candidate]:
        for number, sentence in enumerate(sentences):
            for verb, start, end in self._index.find(sentence.text):
                if not self.has_needed_words(sentence.text):
                    break
                before = sentences[number - 1].text if number > 0 else ""
                after = sentences[number + 1].text if number + 1 < len(sentences) else ""
                yield Candidate(
                    rank=digest(self.seed, start, sentence.text, size=8),
                    text=sentence.text,
                    start=start,
                    end=end,
                    source=sentence.source,
                    before=before[-_CONTEXT_CHARACTERS:],
                    after=after[:_CONTEXT_CHARACTERS],
                    conllu=passage.text if sentence.words else "",
                    verb=verb,
                )

    @cached_property
    def _prefixes(self) -> list[str]:
        """The verbs' forms, without those that start with another, as `throws` does."""
        forms: set[str] = set()
        for verb in self.verbs:
            forms.update(verb_forms(verb))
        prefixes: list[str] = []
        for form in sorted(forms):
            if not prefixes or not form.startswith(prefixes[-1]):
                prefixes.append(form)
        return prefixes

    @cached_property
    def _needed_keys(self) -> list[set[str]]:
        """For each group, the keys of its items' last words. A sign such as `$` rules nothing out."""
        groups = []
        for group in self.needed:
            items = [_WORD.findall(item.lower()) for item in group]
            if all(items):
                groups.append({key for words in items for key in word_keys(words[-1])})
        return groups

    @cached_property
    def _index(self) -> FormIndex:
        return FormIndex(self.verbs)


def base_form_advice(verb: str) -> str:
    """What to ask for in place of an inflected or phrasal verb; empty for any other word."""
    first, *rest = verb.split() or [""]
    if rest:
        return f"Name '{first}' alone. `cpa concordance` then takes --particle and --preposition."
    bases = verb_bases(first)
    if bases and not any(map(is_verb, spellings(first))):
        return f"Name the base form, '{bases[0]}', to find all its forms."
    return ""
