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
from cpa.senses.glosses import Gloss, GlossSource, glosses

_MOST_WORDS_OF_A_SYNONYM = 2
_USUAL_SENSES = 3  # the first of a verb, which show whether it usually has an object
_CAUSATIVE = "(cause to)"  # which PropBank writes before a sense that may have an object or not
_HEADING = re.compile(r"^[^:]*:\s*")  # `plug in: put in socket`
_ASIDE = re.compile(r"\s*\([^()]*\)?")
# WordNet's ways to define a sense both with an object and without
_OR_CAUSE = re.compile(r"^\w+ or (?=cause to )")  # `move or cause to move`
_OR_PASSIVE = re.compile(
    r"(?<!\bbe) or (?:be|become) \w+ed\b(?= by| with| in|$)"
)  # `part or be parted`
_OBJECT_WORDS = ("something", "someone", "somebody")
_CONJUNCTIONS = ("or", "and")
_PRONOUNS = {"one's": "their", "oneself": "themselves"}


def defining_phrase(gloss: Gloss) -> str:
    """The first part of a definition that starts with a verb, and if possible not with the headword.

    Other parts are remarks, such as `as of an idea`, or are worded as nouns. If all are, it is empty.
    """
    text = _ASIDE.sub("", gloss.definition)
    if gloss.source is GlossSource.WORDNET:
        parts = re.split("[;:]", text)
    else:
        parts = re.split(r"[,;/]", _HEADING.sub("", text).lower())
    headwords = gloss.lemma.split()
    phrases = []
    for part in parts:
        part = _OR_CAUSE.sub("", _OR_PASSIVE.sub("", part.strip(" .,?").removeprefix("to ")))
        words = [_PRONOUNS.get(word, word) for word in part.split()]
        start = 1 if words and words[0].endswith("ly") and not is_verb(words[0]) else 0
        if not words[start:] or not (verb := _base_of(words[start].rstrip(","))):
            continue
        words[start] = words[start].replace(words[start].rstrip(","), verb)
        words = _first_verb_phrase(words)
        is_circular = verb == headwords[0]
        if is_circular and (gloss.source is GlossSource.PROPBANK or set(words) <= set(headwords)):
            continue
        phrases.append((is_circular, " ".join(words)))
    return min(phrases, key=lambda pair: pair[0])[1] if phrases else ""


def is_made_from(implicature: str, gloss: Gloss) -> bool:
    """Whether an implicature credits this definition's source, and has all its words in some form."""
    # The rewording may have left these out.
    present = {*re.findall(r"\w+", implicature), *_OBJECT_WORDS, "cause", "to"}
    return implicature.endswith(gloss.mark) and all(
        word in present or verb_forms(word) & present
        for word in re.findall(r"\w+", defining_phrase(gloss))
    )


def implicature_of(outline: Outline, gloss: Gloss) -> str:
    """The definition as a sentence about the outline's subject and object, with its source.

    It is empty if the definition cannot be worded so, as `tremble` cannot with an object.
    """
    words = defining_phrase(gloss).split()
    if not words:
        return ""
    names = map(_name_of, outline.slots, numbered_types(outline.slots))
    (_, subject), *after = zip(outline.slots, names, strict=True)
    # In an idiom, the object is one of the words that are defined.
    named = [(slot, name) for slot, name in after if name and not outline.is_idiom]
    objects = [name for slot, name in named if slot.is_object]

    is_synonym = len(words) <= _MOST_WORDS_OF_A_SYNONYM  # which goes on as the verb itself does
    if objects:
        if _CAUSATIVE in gloss.definition:
            words = ["cause", "to", *words]
        words = _with_object(words, objects[0])
    elif outline.has_no_object:
        phrases = [(slot, name) for slot, name in named if slot.heads]
        words = _with_no_object(words, phrases, may_have_one="t" in gloss.valency)
    if not words:
        return ""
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


def _first_verb_phrase(words: list[str]) -> list[str]:
    """The phrase up to any later verb, which would need an object of its own: `set up`, not `or found`."""
    end = _verbs_end(words)
    kept = words
    for position in range(end + 1, len(words)):
        if _is_a_later_verb(words[end:], position - end):
            kept = words[: position - 1 if words[position - 1] in _CONJUNCTIONS else position]
            break
    return [
        word.rstrip(",") if count in (end, len(kept)) else word
        for count, word in enumerate(kept, 1)
    ]


def _in_third_person(words: list[str]) -> list[str]:
    """The phrase with the verbs that open it inflected."""
    end = _verbs_end(words)
    inflected = []
    for word in words[:end]:
        bare = word.rstrip(",")
        inflected.append(word.replace(bare, _third_person(bare)) if is_verb(bare) else word)
    return inflected + words[end:]


def _is_a_later_verb(words: list[str], position: int) -> bool:
    """Whether one of the words after the opening verbs starts another verb phrase.

    `fly` does in `get angry and fly into a rage`, but `amount` does not in `raise the level or amount of`.
    """
    *before, last = words[:position]
    word = words[position]
    following = "".join(words[position + 1 : position + 2])
    is_joined = last in _CONJUNCTIONS or (last.endswith(",") and following == "to")
    if not is_joined or not is_verb(word) or _is_link(word):
        return False
    if word == "be" or any(map(_is_link, before[-1:])):
        return True
    if class_counts(word).adjective or "to" in before:  # after `to` it is a second infinitive
        return False
    goes_on_like_a_verb = class_counts(following).adjective or following in (
        "to",
        *word_list("firm_particles", "path_prepositions", "determiners"),
    )
    return bool(goes_on_like_a_verb) or not noun_senses(word)


def _is_link(word: str) -> bool:
    """Whether the word is a preposition or a particle."""
    return is_preposition(word) or word in word_list("particles")


def _lacks_valency(words: list[str], valency: str) -> bool:
    """Whether the phrase's last opening verb is known not to be usual as `t` or as `i`."""
    end = _verbs_end(words)
    verb = words[end - 1]
    for lemma in (
        " ".join(words[end - 1 : end + 1]).rstrip(","),
        verb,
    ):  # with its particle, if it has one
        if senses := [each for each in glosses(verb) if each.lemma == lemma]:
            return not any(valency in each.valency for each in senses[:_USUAL_SENSES])
    return False


def _governs(word: str) -> bool:
    return is_preposition(word) and word not in word_list("firm_particles")


def _third_person(verb: str) -> str:
    if verb in ("be", "have"):
        return "is" if verb == "be" else "has"
    forms = [form for form in sorted(verb_forms(verb)) if inflection(form, verb) == "s"]
    return next((form for form in forms if form.startswith(verb[:-1])), verb)  # in its own spelling


def _with_object(words: list[str], name: str) -> list[str]:
    """The phrase with the object in its place, unless another noun has that; empty if it has none."""
    for position, word in enumerate(words):
        bare = word.rstrip(",")
        following = "".join(words[position + 1 : position + 2])
        # In `cover with something soft`, it is not the object.
        is_whole = bare != word or not following or _is_link(following) or following.endswith("ly")
        if bare in _OBJECT_WORDS and is_whole:
            return [*words[:position], word.replace(bare, name), *words[position + 1 :]]
    end = _verbs_end(words)
    # A preposition with nothing after it: `get rid of`, `make a copy of with the intent to deceive`.
    for position in range(end, len(words)):
        following = "".join(words[position + 1 : position + 2])
        is_stranded = following == "not" or _governs(following) or _ends_phrase(words, position)
        if _governs(words[position]) and words[position] != "as" and is_stranded:
            return [*words[: position + 1], name, *words[position + 1 :]]
    if words[0] in ("be", *word_list("raising_copulas")):
        return []
    if words[0] != "let" and _opens_a_noun_phrase(words[end:]):
        return words
    return [] if _lacks_valency(words, "t") else [*words[:end], name, *words[end:]]


def _with_no_object(
    words: list[str], phrases: list[tuple[OutlineSlot, str]], *, may_have_one: bool
) -> list[str]:
    """The phrase for a verb with no object but these prepositional phrases; empty if it needs one.

    A sense that may have an object or not is often defined for the first case alone.
    """
    if words[:2] == ["cause", "to"] and words[2:]:
        words = words[2:]
    end = _verbs_end(words)
    for position in range(end, len(words)):
        if _ends_phrase(words, position):  # `hail from X` is `be a native of X`
            if not phrases:
                return []
            return [*words[: position + 1], phrases[0][1], *words[position + 1 :]]
    needs_object = _lacks_valency(words, "i") and not (
        _lacks_valency(words, "t") or _opens_a_noun_phrase(words[end:])
    )
    required = [(slot.heads[0], name) for slot, name in phrases if not slot.optional]
    if required and len(words) <= _MOST_WORDS_OF_A_SYNONYM:
        preposition, name = required[0]
        # `stick up for X` is `defend X`, but `settle on X` is `decide on X`.
        return _with_object(words, name) if needs_object else [*words, preposition, name]
    return [] if needs_object and may_have_one else words


def _ends_phrase(words: list[str], position: int) -> bool:
    """Whether a word is a preposition with nothing after it but adverbs: `stick to firmly`."""
    return _governs(words[position]) and all(word.endswith("ly") for word in words[position + 1 :])


def _opens_a_noun_phrase(words: list[str]) -> bool:
    """Whether the words after a verb are its object, and no adverbial or adjective."""
    if not words:
        return False
    first = words[0].rstrip(",")
    if first in (*_OBJECT_WORDS, *word_list("determiners", "possessives", "reflexives")):
        return True
    if _is_link(first) or first.endswith("ly"):
        return False
    counts = class_counts(first)
    if counts.adjective + counts.adverb <= counts.noun:
        return bool(noun_senses(first))
    return len(words) > 1 and bool(noun_senses(words[1])) and not any(class_counts(words[1]))
