"""From a dictionary's definition to an implicature in the pattern's form.

`make larger` becomes `[[Human]] makes [[Building]] larger (WordNet)`.
"""

from __future__ import annotations

import re

from cpa.drafting.dialects import PDEV_CLAUSES, numbered_types
from cpa.drafting.outlines import Outline, OutlineSlot
from cpa.semantics.wordnet import noun_senses
from cpa.semantics.words.lists import class_counts, is_preposition, word_list
from cpa.semantics.words.verbs import inflection, is_verb, verb_bases, verb_forms
from cpa.senses.glosses import Gloss, GlossSource

_MOST_WORDS_OF_A_SYNONYM = 2
_CAUSATIVE = "(cause to)"  # which PropBank writes before a sense that may have an object or not
_HEADING = re.compile(r"^[^:]*:\s*")  # `plug in: put in socket`
_ASIDE = re.compile(r"\s*\([^()]*\)?")
_OBJECT_WORDS = ("something", "someone", "somebody")
_CONJUNCTIONS = ("or", "and")


def defining_phrase(gloss: Gloss) -> str:
    """The first part of a definition that starts with a verb, and if possible not with the headword.

    Other parts are remarks, such as `as of an idea`, or are worded as nouns. If all are, it is empty.
    """
    text = _ASIDE.sub("", gloss.definition)
    if gloss.source is GlossSource.WORDNET:
        parts = text.split(";")
    else:
        parts = re.split(r"[,;/]", _HEADING.sub("", text).lower())
    headwords = gloss.lemma.split()
    phrases = []
    for part in parts:
        words = part.strip(" .,").removeprefix("to ").split()
        start = 1 if words and words[0].endswith("ly") and not is_verb(words[0]) else 0
        if not words[start:] or not (verb := _base_of(words[start].rstrip(","))):
            continue
        words[start] = words[start].replace(words[start].rstrip(","), verb)
        is_circular = verb == headwords[0]
        if is_circular and (gloss.source is GlossSource.PROPBANK or set(words) <= set(headwords)):
            continue
        phrases.append((is_circular, " ".join(words)))
    return min(phrases, key=lambda pair: pair[0])[1] if phrases else ""


def is_made_from(implicature: str, gloss: Gloss) -> bool:
    """Whether an implicature credits this definition's source, and has all its words in some form."""
    present = set(re.findall(r"\w+", implicature))
    return implicature.endswith(gloss.mark) and all(
        word in (*present, *_OBJECT_WORDS) or verb_forms(word) & present
        for word in re.findall(r"\w+", defining_phrase(gloss))
    )


def implicature_of(outline: Outline, gloss: Gloss) -> str:
    """The definition as a sentence about the outline's subject and object, with its source."""
    names = map(_name_of, outline.slots, numbered_types(outline.slots))
    (_, subject), *after = zip(outline.slots, names, strict=True)
    # In an idiom, the object is one of the words that are defined.
    objects = [name for slot, name in after if slot.is_object and not outline.is_idiom]
    governed = [
        (slot.heads[0], name) for slot, name in after if slot.heads and name and not slot.optional
    ]

    words = defining_phrase(gloss).split()
    is_synonym = len(words) <= _MOST_WORDS_OF_A_SYNONYM  # which goes on as the verb itself does
    if objects:
        if _CAUSATIVE in gloss.definition:
            words = ["cause", "to", *words]
        words = _with_object(words, objects[0])
    elif governed and not outline.is_idiom:
        preposition, name = governed[0]
        if _governs(words[-1]):  # `hail from X` is `be a native of X`
            words.append(name)
        elif is_synonym:  # `settle on X` is `decide on X`
            words += [preposition, name]
    if is_synonym:
        clauses = [slot for slot in outline.required_after if slot.clauses and not slot.heads]
        words += [PDEV_CLAUSES[slot.clauses[0]] for slot in clauses]
    return f"{subject} {' '.join(_in_third_person(words))} {gloss.mark}"


def _base_of(word: str) -> str:
    """The verb of which this is the base form or the -ing form; or nothing."""
    if is_verb(word) and not is_preposition(word):
        return word
    return next(iter(verb_bases(word)), "") if word.endswith("ing") else ""


def _name_of(slot: OutlineSlot, types: list[str]) -> str:
    """How an implicature refers to a slot: by its types, or else by its first words."""
    if types:
        return "[[" + " | ".join(types) + "]]"
    words = slot.contents.words
    if slot.contents.is_open:
        words = (*words[:2], "...")
    return "{" + " | ".join(words) + "}" if words else ""


def _verbs_end(words: list[str]) -> int:
    """Where the verbs that open a phrase end: after `cut`, in `quickly tear, break or cut it`."""
    end = 1 if is_verb(words[0].rstrip(",")) else 2
    while end < len(words):
        following = end + 1 if words[end] in _CONJUNCTIONS else end
        is_joined = following > end or words[end - 1].endswith(",")
        if not (is_joined and words[following:] and is_verb(words[following].rstrip(","))):
            break
        end = following + 1
    return end


def _in_third_person(words: list[str]) -> list[str]:
    """The phrase with the verbs that open it inflected, and any later verb that is joined to them."""
    end = _verbs_end(words)
    inflected = []
    for position, word in enumerate(words):
        bare = word.rstrip(",")
        if is_verb(bare) and (position < end or _is_a_later_verb(words[end:], position - end)):
            word = word.replace(bare, _third_person(bare))
        inflected.append(word)
    return inflected


def _is_a_later_verb(words: list[str], position: int) -> bool:
    """Whether one of the words after the opening verbs starts another verb phrase.

    `fly` does in `get angry and fly into a rage`, but `amount` does not in `raise the level or amount of`.
    """
    word = words[position]
    if position == 0 or words[position - 1] not in _CONJUNCTIONS or class_counts(word).adjective:
        return False
    if "to" in words[: position - 1]:  # it would be a second infinitive
        return False
    following = "".join(words[position + 1 : position + 2])
    goes_on_like_a_verb = class_counts(following).adjective or following in (
        "to",
        *word_list("firm_particles", "path_prepositions", "determiners"),
    )
    return bool(goes_on_like_a_verb) or not noun_senses(word)


def _governs(word: str) -> bool:
    return is_preposition(word) and word not in word_list("firm_particles")


def _third_person(verb: str) -> str:
    if verb in ("be", "have"):
        return "is" if verb == "be" else "has"
    forms = [form for form in sorted(verb_forms(verb)) if inflection(form, verb) == "s"]
    return next((form for form in forms if form.startswith(verb[:-1])), verb)  # in its own spelling


def _with_object(words: list[str], name: str) -> list[str]:
    """The phrase with the object in its place, if it has one that no other noun takes."""
    for position, word in enumerate(words):
        if word in _OBJECT_WORDS and words[position + 1 :][:1] != ["that"]:
            return [*words[:position], name, *words[position + 1 :]]
    end = _verbs_end(words)
    # A preposition with nothing after it: `get rid of`, `make a copy of with the intent to deceive`.
    for position in range(end, len(words)):
        is_last = position == len(words) - 1
        is_stranded = is_last or words[position + 1] == "not" or _governs(words[position + 1])
        if _governs(words[position]) and words[position] != "as" and is_stranded:
            return [*words[: position + 1], name, *words[position + 1 :]]
    is_copula = words[0] in word_list("raising_copulas")
    if is_copula or (end < len(words) and _opens_a_noun_phrase(words[end:])):
        return words
    return [*words[:end], name, *words[end:]]


def _opens_a_noun_phrase(words: list[str]) -> bool:
    """Whether the words after a verb are its object, and no adverbial or adjective."""
    first = words[0].rstrip(",")
    if first in word_list("determiners", "possessives", "reflexives"):
        return True
    if is_preposition(first) or first in word_list("particles") or first.endswith("ly"):
        return False
    counts = class_counts(first)
    if counts.adjective + counts.adverb <= counts.noun:
        return bool(noun_senses(first))
    return len(words) > 1 and bool(noun_senses(words[1])) and not any(class_counts(words[1]))
