"""Universal Dependencies trees, relabelled and rehung as spaCy's English models would have them."""

from __future__ import annotations

from collections.abc import Sequence

from cpa.corpus.texts import TreebankWord
from cpa.semantics.words.lists import is_preposition, word_list
from cpa.syntax.tree import Tree, without_cycles

_LABELS = {
    "root": "ROOT", "obj": "dobj", "iobj": "dative", "nsubj:pass": "nsubjpass",
    "csubj:pass": "csubjpass", "aux:pass": "auxpass", "compound:prt": "prt", "acl:relcl": "relcl",
    "advcl:relcl": "relcl", "nmod:poss": "poss", "obl": "npadvmod", "flat": "compound",
    "discourse": "intj", "nsubj:outer": "nsubj",
}  # fmt: skip
_PENN = {
    "ADJ": "JJ", "ADP": "IN", "ADV": "RB", "CCONJ": "CC", "DET": "DT", "INTJ": "UH", "NOUN": "NN",
    "NUM": "CD", "PART": "RP", "PRON": "PRP", "PROPN": "NNP", "PUNCT": ".", "SCONJ": "IN",
}  # fmt: skip
_OF_CLAUSE = {
    "nsubj", "csubj", "aux", "auxpass", "mark", "neg", "expl", "advcl", "punct", "parataxis", "ccomp",
}  # fmt: skip


def tree_from_universal(words: Sequence[TreebankWord], entities: Sequence[str] = ()) -> Tree:
    heads = without_cycles([at if word.head < 0 else word.head for at, word in enumerate(words)])
    tags = [_penn_tag(word) for word in words]
    labels = [_label(word, tag) for word, tag in zip(words, tags, strict=True)]

    def promote(function_word: int, label: str, below: str) -> int:
        content = heads[function_word]
        heads[function_word] = function_word if heads[content] == content else heads[content]
        labels[function_word], heads[content], labels[content] = label, function_word, below
        return content

    for at, word in enumerate(words):
        if word.relation == "cop" and heads[at] != at:
            content = heads[at]
            has_case = any(
                h == content and w.relation == "case" for h, w in zip(heads, words, strict=True)
            )
            below = "acomp" if tags[content].startswith("JJ") and not has_case else "attr"
            promote(at, labels[content], below)
            for child, head in enumerate(heads):
                if head == content and labels[child] in _OF_CLAUSE:
                    heads[child] = at
    for at, word in enumerate(words):
        content = heads[at]
        marks_gerund = (
            labels[at] == "mark" and tags[content] == "VBG" and is_preposition(word.form.lower())
        )
        if content != at and (marks_gerund or (word.relation == "case" and tags[at] != "POS")):
            if labels[content] in ("pobj", "pcomp"):  # the second word of "out of"
                promote(at, "prep", labels[content])
                continue
            is_agent = words[content].relation == "obl:agent"
            label = "agent" if is_agent else "conj" if labels[content] == "conj" else "prep"
            promote(at, label, "pcomp" if marks_gerund else "pobj")
    for at, word in enumerate(words):
        if word.relation == "fixed" and labels[heads[at]] == "prep":
            for child, head in enumerate(heads):
                if head == heads[at] and labels[child] in ("pobj", "pcomp"):
                    heads[child] = at
    for at, head in enumerate(heads):  # "did what he could": the clause, not "what", is governed
        is_free = words[head].form.lower() in ("what", "whatever") and head != at
        if is_free and labels[at] == "relcl" and labels[head] in ("dobj", "pobj"):
            promote(at, "ccomp" if labels[head] == "dobj" else "pcomp", "dobj")
    return Tree(
        [word.form for word in words],
        [word.start for word in words],
        [word.form if word.lemma in ("", "_") else word.lemma for word in words],
        tags,
        without_cycles(heads),
        labels,
        entities or [""] * len(words),
    )


def _label(word: TreebankWord, tag: str) -> str:
    relation, form = word.relation, word.form.lower()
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
    general = relation.partition(":")[0]
    return _LABELS.get(relation) or _LABELS.get(general, general)


def _penn_tag(word: TreebankWord) -> str:
    """The word's own Penn tag, or one made from its universal tag and features."""
    if word.xpos.startswith(("VB", "NN", "JJ", "RB", "PRP", "W")) and word.xpos[-1] not in "012":
        return word.xpos
    if word.xpos in (
        "MD",
        "TO",
        "POS",
        "RP",
        "DT",
        "PDT",
        "IN",
        "CC",
        "CD",
        "EX",
        "HYPH",
        ",",
        "``",
        "''",
    ):
        return word.xpos
    features, form = word.features, word.form.lower()
    if word.upos in ("VERB", "AUX"):
        if form in word_list("modals"):
            return "MD"
        if features.get("VerbForm") in ("Ger", "Part") or (not features and form.endswith("ing")):
            return "VBG" if form.endswith("ing") else "VBN"
        if features.get("Tense") == "Past" or (not features and form.endswith("ed")):
            return "VBD"
        if features.get("VerbForm") == "Inf":
            return "VB"
        return "VBZ" if form.endswith("s") and form != word.lemma else "VBP"
    if word.upos == "PART":
        return {"to": "TO", "'s": "POS", "not": "RB", "n't": "RB"}.get(form, "RP")
    if word.upos == "PRON" and features.get("Poss") == "Yes":
        return "PRP$"
    tag = _PENN.get(word.upos, word.xpos or "X")
    return tag + "S" if tag.startswith("NN") and features.get("Number") == "Plur" else tag
