"""Particles, adverbs and prepositional phrases."""

from __future__ import annotations

from dataclasses import dataclass, field

from cpa.semantics.words.lists import is_preposition, word_list
from cpa.syntax.clause import Prepositional
from cpa.syntax.phrases import is_relative_pronoun, is_time, noun_after, phrases
from cpa.syntax.repair.subclauses import is_purpose_clause, subclause
from cpa.syntax.tree import Tree

_OBJECTS = ("pobj", "pcomp")
_DEEPEST = 2  # prepositional phrases between the object and one that may yet be the verb's


@dataclass(slots=True)
class Satellites:
    """Collects what accompanies a verb. `gap` is the noun that a stranded preposition governs."""

    tree: Tree
    verb: int
    objects: list[int]
    antecedent: int | None
    gap: int | None
    particles: list[int] = field(default_factory=list)
    adverbs: list[int] = field(default_factory=list)
    prepositionals: dict[int, Prepositional] = field(default_factory=dict)
    gap_filled: bool = False
    _used: set[int] = field(default_factory=set)

    def collect(self) -> None:
        tree = self.tree
        for child in tree.children(self.verb):
            self._visit(child)
        # Whatever its head, a particle right after the verb or the object is ours.
        for token in (self.verb, *(token for token in self.objects if token > self.verb)):
            word = tree.word(token + 1)
            is_preposition_tag = tree.tag(token + 1) in ("IN", "RP", "RB")
            if word in word_list("firm_particles") and is_preposition_tag:
                self._visit(token + 1, force=True)
        for noun in self.objects:
            if noun > self.verb:
                self._below_noun(noun)
        for child in tree.children(self.verb, "advcl"):  # "regard it as settled"
            at = child - 1
            if tree.word(at) == "as" and tree.tags[child] == "VBN" and child > self.verb:
                span, clause = (tree.starts[at], tree.end(child)), subclause(tree, child)
                adjacent = self._is_adjacent(at)
                self.prepositionals[at] = Prepositional("as", (), span, clause, True, adjacent)

    def _below_noun(self, noun: int, depth: int = 0) -> None:
        tree = self.tree
        for member in tree.conjuncts(noun):
            for child in tree.children(member, "prep"):
                if tree.lower[child] != "of" and child not in self._used:
                    self._preposition(child, on_verb=False)
                if depth < _DEEPEST:
                    for inner in tree.children(child, "pobj"):
                        self._below_noun(inner, depth + 1)

    def _visit(self, token: int, force: bool = False) -> None:
        tree = self.tree
        label, word = tree.labels[token], tree.lower[token]
        is_satellite = force or label in _SATELLITE_LABELS or tree.tags[token] == "RP"
        if token in self._used or token in self.objects or not is_satellite:
            return
        if label == "dative" and not is_preposition(word):
            return
        governs = bool(tree.children(token, *_OBJECTS))
        if governs or self._compound(token)[1] != token:
            if label != "agent" or word != "by":
                self._preposition(token)
        elif word in word_list("particles") and token > self.verb and not self._is_stranded(token):
            self._used.add(token)
            self.particles.append(token)
            for child in tree.children(token, "prep", "advmod"):
                self._visit(child)
        elif label in ("prep", "dative"):
            self._preposition(token)
        elif label in ("advmod", "prt") and tree.tags[token] != "WRB":
            self.adverbs.append(token)
            if word in word_list("direction_adverbs"):
                for child in tree.children(token, "prep"):
                    self._visit(child)

    def _is_stranded(self, token: int) -> bool:
        firm = self.tree.lower[token] in word_list("firm_particles")
        return self.tree.labels[token] == "prep" and self.gap is not None and not firm

    def _compound(self, token: int) -> tuple[str, int]:
        """The preposition of one to three words that starts here, and its last token."""
        tree = self.tree
        for length in (3, 2):
            words = " ".join(tree.lower[token : token + length])
            last = token + length - 1
            if words in word_list("compound_prepositions") and last < len(tree):
                is_particle = tree.lower[token] in word_list("particles") and words not in _FUSED
                if not is_particle and tree.children(last, *_OBJECTS):
                    return words, last
        return tree.lower[token], token

    def _preposition(self, token: int, on_verb: bool = True) -> None:
        tree = self.tree
        if is_purpose_clause(tree, token):
            return
        name, last = self._compound(token)
        self._used.update(range(token, last + 1))
        governed = tree.children(last, *_OBJECTS, "amod", "acomp")
        nouns = [child for child in governed if not tree.tags[child].startswith(("VB", "IN"))]
        verbs = [child for child in governed if tree.tags[child].startswith("VB")]
        if not governed:
            if inner := tree.children(last, "prep"):
                self._preposition(inner[0], on_verb)
                return
            following = noun_after(tree, last + 1)
            self.gap_filled |= following is None and self.gap is not None
            nouns = [noun for noun in (following, self.gap) if noun is not None][:1]
        elif self.antecedent is not None and nouns and is_relative_pronoun(tree, nouns[0]):
            nouns = [self.antecedent] if nouns[0] < self.verb else nouns
        end = max([last, *(child for child in governed)])
        clause = subclause(tree, verbs[0]) if verbs else None
        self.prepositionals[token] = Prepositional(
            name,
            phrases(tree, nouns),
            (tree.starts[token], tree.end(end)),
            clause,
            on_verb,
            self._is_adjacent(token),
            bool(nouns) and is_time(tree, nouns[0]),
        )
        for conjunct in tree.children(token, "conj"):
            if is_preposition(tree.lower[conjunct]) and conjunct not in self._used:
                self._preposition(conjunct, on_verb)
        if name == "from" or not on_verb:
            for further in tree.children(last, "prep"):  # "from London to Rome"
                if further not in self._used:
                    self._preposition(further, on_verb)

    def _is_adjacent(self, token: int) -> bool:
        tree = self.tree
        if token < self.verb:
            return any(is_relative_pronoun(tree, child) for child in tree.children(token, "pobj"))
        before = token - 1
        while before > self.verb and tree.tags[before] in ("RB", "RP", "''"):
            before -= 1
        return before == self.verb or any(
            noun <= before <= tree.last(noun) for noun in self.objects if noun > self.verb
        )


_SATELLITE_LABELS = {"prt", "prep", "dative", "advmod", "agent"}
# Compounds that are one preposition although their first word could be a particle.
_FUSED = {
    "out of", "off of", "on top of", "in front of", "in spite of", "in favor of", "in favour of",
    "on behalf of", "by means of", "along with", "apart from", "aside from", "together with",
    "ahead of", "in between",
}  # fmt: skip
