"""Finding a word among the verbs of a frame lexicon."""

from __future__ import annotations

from cpa.frames.lexicon import FrameLexicon
from cpa.semantics.words.spelling import spellings
from cpa.semantics.words.verbs import usual_spelling, verb_bases


def find_verb(lexicon: FrameLexicon, verb: str) -> str | None:
    """The verb as the lexicon spells it, such as `install` for `instal`, or None if it is not there."""
    if verb in lexicon.verbs:
        return verb
    for spelling in spellings(verb):
        if spelling in lexicon.verbs and usual_spelling(spelling) == usual_spelling(verb):
            return spelling
    return None


def find_base_form(lexicon: FrameLexicon, word: str) -> str | None:
    """The lexicon's verb of which this is an inflected form, such as `say` for `said`."""
    for base in verb_bases(word.lower()):
        if verb := find_verb(lexicon, base):
            return verb
    return None
