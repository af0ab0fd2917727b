"""Universal Dependencies trees, converted to the scheme of spaCy's English models.

The labels differ, and so do some heads. In Universal Dependencies a copula or a preposition depends
on its content word; in spaCy's scheme it is the head.
"""

from __future__ import annotations

from collections.abc import Sequence

from cpa.corpus.passages import TreebankWord
from cpa.semantics.words.lists import is_preposition, word_list
from cpa.syntax.parsers.penn_tags import penn_tag
from cpa.syntax.tree import Tree, without_cycles

# spaCy's label for each relation that it names otherwise.
_LABELS = {
    "root": "ROOT", "obj": "dobj", "iobj": "dative", "nsubj:pass": "nsubjpass",
    "csubj:pass": "csubjpass", "aux:pass": "auxpass", "compound:prt": "prt", "acl:relcl": "relcl",
    "advcl:relcl": "relcl", "nmod:poss": "poss", "obl": "npadvmod", "flat": "compound",
    "discourse": "intj", "nsubj:outer": "nsubj",
}  # fmt: skip
# A predicate's dependents with these labels belong to its clause, and so move to the copula.
_CLAUSE_LEVEL_LABELS = {
    "nsubj", "csubj", "aux", "auxpass", "mark", "neg", "expl", "advcl", "punct", "parataxis", "ccomp",
}  # fmt: skip
_GOVERNED_LABELS = ("pobj", "pcomp")  # a preposition's noun or clause


def tree_from_universal(words: Sequence[TreebankWord], entities: Sequence[str] = ()) -> Tree:
    """The tree of a sentence from a treebank. `entities` has each word's label, if it is known."""
    converter = _SchemeConverter(words)
    converter.promote_copulas()
    converter.promote_prepositions()
    converter.attach_to_last_word_of_preposition()
    converter.promote_free_relatives()
    return Tree(
        words=[word.form for word in words],
        starts=[word.start for word in words],
        lemmas=[word.form if word.lemma in ("", "_") else word.lemma for word in words],
        tags=converter.tags,
        heads=without_cycles(converter.heads),
        labels=converter.labels,
        entities=entities or [""] * len(words),
    )


class _SchemeConverter:
    """A sentence with Penn tags and spaCy's labels, whose heads are changed step by step."""

    def __init__(self, words: Sequence[TreebankWord]) -> None:
        self.words = words
        heads = [token if word.head < 0 else word.head for token, word in enumerate(words)]
        self.heads = without_cycles(heads)
        self.tags = [penn_tag(word) for word in words]
        self.labels = [_label(word, tag) for word, tag in zip(words, self.tags, strict=True)]

    def promote_copulas(self) -> None:
        """Make `was` the head of `it was wet`."""
        for copula, word in enumerate(self.words):
            predicate = self.heads[copula]
            if word.relation != "cop" or predicate == copula:
                continue
            has_preposition = any(
                self.words[child].relation == "case" for child in self._children(predicate)
            )
            is_adjective = self.tags[predicate].startswith("JJ") and not has_preposition
            predicate_label = "acomp" if is_adjective else "attr"
            self._promote(copula, self.labels[predicate], predicate_label)
            for child in self._children(predicate):
                if self.labels[child] in _CLAUSE_LEVEL_LABELS:
                    self.heads[child] = copula

    def promote_prepositions(self) -> None:
        """Make `into` the head of `into boxes`, and `by` the head of `by opening it`."""
        for token, word in enumerate(self.words):
            governed = self.heads[token]
            governs_noun = word.relation == "case" and self.tags[token] != "POS"
            governs_gerund = (
                self.labels[token] == "mark"
                and self.tags[governed] == "VBG"
                and is_preposition(word.form.lower())
            )
            if governed == token or not (governs_noun or governs_gerund):
                continue
            if self.labels[governed] in _GOVERNED_LABELS:  # the second word of "out of"
                self._promote(token, "prep", self.labels[governed])
            else:
                governed_label = "pcomp" if governs_gerund else "pobj"
                self._promote(token, self._preposition_label(governed), governed_label)

    def attach_to_last_word_of_preposition(self) -> None:
        """Make `of` the head of `rain` in the fixed expression `because of rain`."""
        for token, word in enumerate(self.words):
            first_word = self.heads[token]
            if word.relation == "fixed" and self.labels[first_word] == "prep":
                for child in self._children(first_word):
                    if self.labels[child] in _GOVERNED_LABELS:
                        self.heads[child] = token

    def promote_free_relatives(self) -> None:
        """Make `did` govern the clause in `did what he could`, and not the word `what`."""
        for verb in range(len(self.words)):
            pronoun = self.heads[verb]
            if self.labels[verb] != "relcl" or pronoun == verb:
                continue
            if self.words[pronoun].form.lower() in ("what", "whatever"):
                if self.labels[pronoun] == "dobj":
                    self._promote(verb, "ccomp", "dobj")
                elif self.labels[pronoun] == "pobj":
                    self._promote(verb, "pcomp", "dobj")

    def _promote(self, token: int, label: str, old_head_label: str) -> None:
        """Put a token in the place of its head, which becomes its dependent."""
        old_head = self.heads[token]
        is_root = self.heads[old_head] == old_head
        self.heads[token] = token if is_root else self.heads[old_head]
        self.labels[token] = label
        self.heads[old_head] = token
        self.labels[old_head] = old_head_label

    def _preposition_label(self, governed: int) -> str:
        if self.words[governed].relation == "obl:agent":
            return "agent"
        return "conj" if self.labels[governed] == "conj" else "prep"

    def _children(self, head: int) -> list[int]:
        """The tokens whose head this now is. A root is among its own."""
        return [token for token, its_head in enumerate(self.heads) if its_head == head]


def _label(word: TreebankWord, tag: str) -> str:
    """spaCy's label for a word's relation."""
    relation = word.relation
    form = word.form.lower()
    if relation == "mark" and tag == "TO":
        return "aux"
    if relation == "advmod" and form in word_list("negations"):
        return "neg"
    if relation.startswith("obl") and tag == "IN":  # stranded: "someone to talk to"
        return "prep"
    if relation == "expl" and form == "it":
        return "nsubj"
    if relation == "xcomp" and not tag.startswith("VB"):
        return "oprd"
    without_subtype = relation.partition(":")[0]
    return _LABELS.get(relation) or _LABELS.get(without_subtype, without_subtype)
