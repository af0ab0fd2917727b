"""What one use of a verb adds to each table of a frame lexicon. `lexicon.TABLES` lists the tables."""

from __future__ import annotations

from cpa.frames import surroundings
from cpa.frames.lexicon import ANY_NAME, ANY_NUMBER
from cpa.frames.rules import Frame, frame_of_shape
from cpa.frames.shapes import ClauseShape, shape_of
from cpa.semantics.phrase import Phrase
from cpa.syntax.clause import Clause
from cpa.syntax.tree import Tree

# For each table, a key for each time that it was seen. Counting a whole list at the end is much
# faster than adding to a `Counter` key by key.
KeysByTable = dict[str, list[str]]

# From Penn tags to the CLAWS tags that VALEX uses.
_TENSE_TAGS = {"VB": "VV0", "VBP": "VV0", "VBD": "VVD", "VBG": "VVG", "VBN": "VVN", "VBZ": "VVZ"}


def record_use(keys: KeysByTable, clause: Clause, tree: Tree, token: int) -> Frame:
    """Add one use of a verb to `keys`, and return its frame. `token` is the verb's place in `tree`."""
    shape = shape_of(clause)
    frame = frame_of_shape(clause, shape)
    keys["frames"].append(frame.number)
    if frame.prepositions:
        keys["prepositions"].append(f"{frame.number}|{frame.prepositions}")
    if frame.particle:
        keys["particles"].append(f"{frame.number}|{frame.particle}")

    raw_frame = frame
    if len(clause.prepositionals) > len(shape.phrases):
        raw_frame = frame_of_shape(clause, shape_of(clause, with_adjuncts=True))
    keys["raw"].append(f"{raw_frame.number}|{raw_frame.prepositions}")

    keys["tenses"].append(_TENSE_TAGS.get(clause.tag, "VV0"))
    keys["adjuncts"] += _adjuncts(clause, shape)
    keys["arguments"] += _arguments(clause)
    keys["marks"] += _grammatical_marks(clause, shape)
    for partner in clause.partners:
        if partner != clause.lemma:
            keys["partners"].append(partner)

    for phrase in clause.subjects + clause.objects:
        keys["modifiers"] += phrase.modifiers
    keys["neighbours"] += surroundings.function_words(tree, token)
    keys["tags"] += surroundings.tag_pairs(tree, token)
    keys["links"] += surroundings.links(tree, token)
    return frame


def _adjuncts(clause: Clause, shape: ClauseShape) -> list[str]:
    """The prepositions that the verb does not select, and its adverbs."""
    keys = []
    for phrase in clause.prepositionals:
        if phrase.on_verb and phrase not in shape.phrases:
            keys.append(f"preposition|{phrase.preposition}")
    for adverb in clause.adverbs:
        keys.append(f"adverb|{adverb.text}")
    return keys


def _arguments(clause: Clause) -> list[str]:
    """Each argument's slot and head word. The slot of a prepositional object is its preposition."""
    keys = []
    subject_slot = "subject" if clause.objects else "sole subject"
    for phrase in clause.subjects:
        keys.append(f"{subject_slot}|{_head_word(phrase)}")
    for phrase in clause.objects:
        keys.append(f"object|{_head_word(phrase)}")
    for phrase in clause.indirect_objects:
        keys.append(f"indirect object|{_head_word(phrase)}")
    for phrase in clause.complements:
        keys.append(f"complement|{_head_word(phrase)}")
    for prepositional in clause.prepositionals:
        if prepositional.objects and prepositional.adjacent:
            keys.append(f"{prepositional.preposition}|{_head_word(prepositional.objects[0])}")
    return keys


def _head_word(phrase: Phrase) -> str:
    """The lemma that a phrase is counted under. All names count as one word, and so do numbers."""
    if phrase.is_name:
        return ANY_NAME
    if phrase.tag == "CD":
        return ANY_NUMBER
    return phrase.lemma


def _grammatical_marks(clause: Clause, shape: ClauseShape) -> list[str]:
    marks = []
    if clause.passive:
        marks.append("passive with agent" if clause.subjects else "passive")
    if clause.negated:
        marks.append("negated")
    if clause.auxiliaries:
        marks.append("infinitive" if "to" in clause.auxiliaries else "auxiliary")
    if shape.subclause and shape.subclause.kind == "quote":
        marks.append("quotation")
    if clause.subjects and clause.subjects[0].plural:
        marks.append("plural subject")
    return marks
