"""Finding a verb's particles, adverbs and prepositional phrases."""

from __future__ import annotations

from functools import cache

from cpa.semantics.words.lists import is_preposition, word_list
from cpa.syntax.clause import Prepositional
from cpa.syntax.phrases import conjoined_phrases, is_relative_pronoun, is_time, noun_starting_at
from cpa.syntax.repair.subclauses import is_purpose_clause, subclause_at
from cpa.syntax.tree import Tree

_ADVERBIAL_LABELS = frozenset({"prt", "prep", "dative", "advmod", "agent"})
_GOVERNED_LABELS = ("pobj", "pcomp")  # a preposition's noun or clause
_COMPOUND_LENGTHS = (3, 2)  # the words in a compound preposition, longest first
_MAX_DEPTH = 2  # prepositional phrases between the object and one that may yet be the verb's


@cache
def _second_words() -> frozenset[str]:
    """The second word of each compound preposition."""
    return frozenset(words.split()[1] for words in word_list("compound_prepositions"))


class VerbAdverbials:
    """A verb's particles, adverbs and prepositional phrases, whatever the parser calls them.

    Args:
        tree: The parse.
        verb: The verb's token.
        objects: The heads of its objects and complements.
        antecedent: The noun whose relative clause holds the verb, if any.
        gap: The noun that a stranded preposition would govern, if any.
        is_intransitive: Whether the verb seldom has an object, so that the gap is hardly one.

    Attributes:
        particles: The tokens of the particles.
        adverbs: The tokens of the adverbs.
        prepositionals: Each prepositional phrase, by its first token.
        has_taken_gap: Whether a stranded preposition governs `gap`.
    """

    def __init__(
        self,
        tree: Tree,
        verb: int,
        objects: list[int],
        *,
        antecedent: int | None,
        gap: int | None,
        is_intransitive: bool,
    ) -> None:
        self.particles: list[int] = []
        self.adverbs: list[int] = []
        self.prepositionals: dict[int, Prepositional] = {}
        self.has_taken_gap = False
        self._tree = tree
        self._verb = verb
        self._objects = objects
        self._following_objects = [noun for noun in objects if noun > verb]
        self._antecedent = antecedent
        self._gap = gap
        self._is_intransitive = is_intransitive
        self._taken: set[int] = set()  # the tokens that are particles or prepositions already
        self._collect()

    def remove_agent(self) -> list[int]:
        """Remove the first `by` phrase that could be a passive's agent, and return its nouns."""
        for token, phrase in self.prepositionals.items():
            if phrase.preposition == "by" and phrase.objects and not phrase.temporal:
                del self.prepositionals[token]
                return self._tree.children(token, "pobj")
        return []

    def _collect(self) -> None:
        tree = self._tree
        self._add_adverbials_among(tree.children(self._verb))
        # A particle right after the verb or its object belongs to the verb, whatever its head.
        for token in (self._verb, *self._following_objects):
            is_firm_particle = tree.word(token + 1) in word_list("firm_particles")
            if is_firm_particle and tree.tag(token + 1) in ("IN", "RP", "RB"):
                self._add(token + 1)
        for noun in self._following_objects:
            self._add_phrases_on_noun(noun)
        for child in tree.children(self._verb, "advcl"):
            if child > self._verb and tree.tags[child] == "VBN" and tree.word(child - 1) == "as":
                self._add_as_with_participle(child)

    def _add_adverbials_among(self, tokens: list[int]) -> None:
        for token in tokens:
            if self._tree.labels[token] in _ADVERBIAL_LABELS or self._tree.tags[token] == "RP":
                self._add(token)

    def _add(self, token: int) -> None:
        """Add a token as a preposition, a particle or an adverb, according to how it behaves."""
        if token in self._taken or token in self._objects:
            return
        tree = self._tree
        label = tree.labels[token]
        word = tree.lower[token]
        if label == "dative" and not is_preposition(word):
            return
        # The parser calls the last word of "in general" a modifier.
        has_adjective = label == "prep" and token + 1 in tree.children(token, "amod")
        is_governing = has_adjective or tree.children(token, *_GOVERNED_LABELS)
        if is_governing or self._last_word(token) != token:
            is_agent = label == "agent" and word == "by"  # that is the logical subject
            if not is_agent:
                self._add_prepositional(token)
        elif word in word_list("particles") and token > self._verb and not self._is_stranded(token):
            self._taken.add(token)
            self.particles.append(token)
            self._add_adverbials_among(tree.children(token, "prep", "advmod"))
        elif label in ("prep", "dative") or self._is_stranded(token):
            self._add_prepositional(token)
        elif label in ("advmod", "prt") and tree.tags[token] != "WRB":
            self.adverbs.append(token)
            if word in word_list("direction_adverbs"):  # "went north to the coast"
                self._add_adverbials_among(tree.children(token, "prep"))

    def _add_phrases_on_noun(self, noun: int, depth: int = 0) -> None:
        """Add the prepositional phrases that the parser attached to an object, except `of`."""
        tree = self._tree
        for conjunct in tree.conjuncts(noun):
            for preposition in tree.children(conjunct, "prep"):
                if tree.lower[preposition] != "of" and preposition not in self._taken:
                    self._add_prepositional(preposition, on_verb=False)
                if depth < _MAX_DEPTH:
                    for inner_noun in tree.children(preposition, "pobj"):
                        self._add_phrases_on_noun(inner_noun, depth + 1)

    def _add_as_with_participle(self, participle: int) -> None:
        """Add the phrase in `regard it as settled`, which the parser takes for a clause."""
        tree = self._tree
        first = participle - 1
        self.prepositionals[first] = Prepositional(
            preposition="as",
            objects=(),
            span=(tree.starts[first], tree.end(participle)),
            clause=subclause_at(tree, participle),
            adjacent=self._is_adjacent(first),
        )

    def _add_prepositional(self, first: int, on_verb: bool = True) -> None:
        """Add the prepositional phrase that starts at a token, and those that continue it."""
        tree = self._tree
        if is_purpose_clause(tree, first):
            return
        last = self._last_word(first)
        self._taken.update(range(first, last + 1))
        governed = tree.children(last, *_GOVERNED_LABELS, "amod", "acomp")
        inner_prepositions = tree.children(last, "prep")
        if inner_prepositions and not governed:  # "over to the door": the second one counts
            self._add_prepositional(inner_prepositions[0], on_verb)
            return
        preposition = " ".join(tree.lower[first : last + 1])
        nouns = self._nouns_among(governed) if governed else self._claim_missing_noun(last)
        verbs = [token for token in governed if tree.tags[token].startswith("VB")]
        self.prepositionals[first] = Prepositional(
            preposition=preposition,
            objects=conjoined_phrases(tree, nouns, self._verb),
            span=(tree.starts[first], tree.end(max([last, *governed]))),
            clause=subclause_at(tree, verbs[0]) if verbs else None,
            on_verb=on_verb,
            adjacent=self._is_adjacent(first),
            temporal=bool(nouns) and is_time(tree, nouns[0]),
        )
        for conjunct in tree.children(first, "conj"):  # "into pits and onto roads"
            if is_preposition(tree.lower[conjunct]) and conjunct not in self._taken:
                self._add_prepositional(conjunct, on_verb)
        if preposition == "from" or not on_verb:
            for inner in inner_prepositions:  # "from London to Rome"
                if inner not in self._taken:
                    self._add_prepositional(inner, on_verb)

    def _nouns_among(self, governed: list[int]) -> list[int]:
        """A preposition's nouns. In `the shelf on which she put it`, that is the antecedent."""
        tree = self._tree
        nouns = [token for token in governed if not tree.tags[token].startswith(("VB", "IN"))]
        if self._antecedent is not None and nouns:
            if nouns[0] < self._verb and is_relative_pronoun(tree, nouns[0]):
                return [self._antecedent]
        return nouns

    def _claim_missing_noun(self, preposition: int) -> list[int]:
        """The noun of a preposition that has none in the tree: the next one, or else the gap."""
        following = noun_starting_at(self._tree, preposition + 1)
        if following is not None:
            return [following]
        if self._gap is not None:
            self.has_taken_gap = True
            return [self._gap]
        return []

    def _last_word(self, first: int) -> int:
        """The last token of the preposition that starts here, which may have up to three words."""
        tree = self._tree
        if tree.word(first + 1) not in _second_words():  # the usual case, done quickly
            return first
        for length in _COMPOUND_LENGTHS:
            last = first + length - 1
            words = " ".join(tree.lower[first : last + 1])
            if words in word_list("compound_prepositions") and last < len(tree):
                # "ran away from home" has the particle "away", but "out of" is one preposition.
                opens_with_particle = tree.lower[first] in word_list("particles")
                is_one_word = not opens_with_particle or words in word_list("fused_prepositions")
                if is_one_word and tree.children(last, *_GOVERNED_LABELS):
                    return last
        return first

    def _is_stranded(self, token: int) -> bool:
        """Whether a word that could be a particle governs the gap: `the bed she slept in`."""
        word = self._tree.lower[token]
        if self._gap is None or word in word_list("firm_particles"):
            return False
        if self._tree.labels[token] == "prep":
            return True
        has_no_object = self._is_intransitive and not self._objects
        return has_no_object and token == self._verb + 1 and is_preposition(word)

    def _is_adjacent(self, preposition: int) -> bool:
        """Whether a preposition comes right after the verb or an object, or opens `on which`."""
        tree = self._tree
        if preposition < self._verb:
            nouns = tree.children(preposition, "pobj")
            return any(is_relative_pronoun(tree, noun) for noun in nouns)
        before = preposition - 1
        while before > self._verb and tree.tags[before] in ("RB", "RP", "''"):
            before -= 1
        if before == self._verb:
            return True
        return any(noun <= before <= tree.last(noun) for noun in self._following_objects)
