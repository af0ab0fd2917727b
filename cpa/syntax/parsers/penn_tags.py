"""A Penn Treebank tag for any word of a treebank, whichever tag set that uses."""

from __future__ import annotations

from cpa.corpus.passages import TreebankWord
from cpa.semantics.words.lists import word_list

# The Penn tags that are taken as they are: by their beginning, and in full.
_PENN_PREFIXES = ("VB", "NN", "JJ", "RB", "PRP", "W")
_PENN_TAGS = frozenset(
    {"MD", "TO", "POS", "RP", "DT", "PDT", "IN", "CC", "CD", "EX", "HYPH", ",", "``", "''"}
)
_BY_UNIVERSAL_TAG = {
    "ADJ": "JJ", "ADP": "IN", "ADV": "RB", "CCONJ": "CC", "DET": "DT", "INTJ": "UH", "NOUN": "NN",
    "NUM": "CD", "PART": "RP", "PRON": "PRP", "PROPN": "NNP", "PUNCT": ".", "SCONJ": "IN",
}  # fmt: skip
_BY_PARTICLE = {"to": "TO", "'s": "POS", "not": "RB", "n't": "RB"}  # all are PART in UD


def penn_tag(word: TreebankWord) -> str:
    """The word's own Penn tag, or one made from its universal tag and features."""
    if _is_penn_tag(word.xpos):
        return word.xpos
    if word.upos in ("VERB", "AUX"):
        return _verb_tag(word)
    if word.upos == "PART":
        return _BY_PARTICLE.get(word.form.lower(), "RP")
    if word.upos == "PRON" and word.features.get("Poss") == "Yes":
        return "PRP$"
    tag = _BY_UNIVERSAL_TAG.get(word.upos, word.xpos or "X")
    if tag.startswith("NN") and word.features.get("Number") == "Plur":
        return tag + "S"
    return tag


def _is_penn_tag(tag: str) -> bool:
    is_claws_tag = tag.endswith(("0", "1", "2"))  # the BNC's NN1 and NN2 begin like Penn tags
    return tag in _PENN_TAGS or (tag.startswith(_PENN_PREFIXES) and not is_claws_tag)


def _verb_tag(word: TreebankWord) -> str:
    """A verb's tag by its features, or by its ending if the treebank gives none."""
    form = word.form.lower()
    features = word.features
    if form in word_list("modals"):
        return "MD"
    if features.get("VerbForm") in ("Ger", "Part") or (not features and form.endswith("ing")):
        return "VBG" if form.endswith("ing") else "VBN"
    if features.get("Tense") == "Past" or (not features and form.endswith("ed")):
        return "VBD"
    if features.get("VerbForm") == "Inf":
        return "VB"
    return "VBZ" if form.endswith("s") and form != word.lemma else "VBP"
