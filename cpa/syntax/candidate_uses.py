"""Telling which of the forms found in a corpus are uses of their verbs, parsing as few as can be."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from cpa.corpus.candidates import Candidate
from cpa.semantics.words.lists import is_preposition
from cpa.semantics.words.verbs import inflection, verb_bases
from cpa.syntax.parser import Parser
from cpa.syntax.repair.lexicalised import may_be_ing_noun
from cpa.syntax.repair.verb_group import is_verb_use


@dataclass(frozen=True, slots=True)
class ParsingUseTest:
    """The `UseTest` of a search, which parses only the candidates that could be another word."""

    parser: Parser

    def __call__(self, candidates: Sequence[Candidate]) -> list[bool]:
        """For each candidate, whether it is a use of its verb."""
        doubtful = [
            candidate
            for candidate in candidates
            if not is_use_by_form(candidate.form, candidate.verb)
        ]
        trees = self.parser.sentence_trees([candidate.sentence() for candidate in doubtful])
        rejected = {
            candidate
            for candidate, tree in zip(doubtful, trees, strict=True)
            if not is_verb_use(tree, candidate.start, candidate.verb)
        }
        return [candidate not in rejected for candidate in candidates]


def is_use_by_form(word: str, verb: str) -> bool:
    """Whether a word is a regular participle that can be no other word, and so needs no tree."""
    if word.istitle():  # it may be a name
        return False
    word = word.lower()
    if word.endswith("ing") and may_be_ing_noun(word):
        return False
    is_regular = word.endswith(("ed", "ing")) and inflection(word, verb) != "base"
    could_be_preposition = is_preposition(word) or is_preposition(f"{word} to")  # `according to`
    return is_regular and not could_be_preposition and len(verb_bases(word)) < 2
