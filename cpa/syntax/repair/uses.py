"""Whether a word is used as a verb. The tagger decides, unless the tree shows it to be wrong."""

from __future__ import annotations

from cpa.semantics.words.lists import class_counts, is_preposition, word_list
from cpa.semantics.words.nouns import noun_bases
from cpa.semantics.words.verbs import could_be_participle, inflection
from cpa.syntax.clause import Use
from cpa.syntax.repair.lexicalised import is_ing_noun, is_name
from cpa.syntax.tree import QUOTES, SUBJECTS, Tree

_ATTRIBUTE_LABELS = ("amod", "compound", "nmod")  # of a word that modifies a following noun
_NOMINAL_LABELS = ("dobj", "pobj", "attr", "compound", "nmod", "nsubj", "nsubjpass", "appos")
# The labels of dependents that only a noun has, and of those that only a verb has.
_NOUN_DEPENDENTS = ("det", "poss", "amod", "nummod")
_VERB_DEPENDENTS = ("aux", "auxpass", "dobj", "ccomp", "xcomp", "neg", *SUBJECTS)
_OBJECT_OPENING_TAGS = ("DT", "PRP$", "PRP")
_HYPHENS = ("-", "\N{HYPHEN}", "\N{NON-BREAKING HYPHEN}")


def use_of(tree: Tree, token: int, lemma: str) -> Use:
    """What a word that has the form of the verb `lemma` is doing in its sentence."""
    if other_half(tree, token) is not None:
        return Use.COMPOUND
    if _is_used_as_preposition(tree, token) or is_name(tree, token):
        return Use.NOUN
    word = tree.lower[token]
    form = inflection(word, lemma)
    if form == "ing":
        use = _use_of_ing_form(tree, token)
        return Use.NOUN if use is Use.GERUND and is_ing_noun(tree, token) else use
    if form == "past" or (tree.tags[token] == "VBN" and could_be_participle(word)):
        return _use_of_past_form(tree, token, form)
    return _use_of_present_form(tree, token, form)


def other_half(tree: Tree, token: int) -> int | None:
    """The rest of a compound such as `water-cooled` or `plug-in`, if the word is part of one."""
    if _is_hyphen(tree, token - 1) and tree.lower[token - 2] not in word_list("verb_prefixes"):
        return token - 2
    is_attribute = tree.labels[token] in _ATTRIBUTE_LABELS and tree.tags[token] == "VB"
    if _is_hyphen(tree, token + 1):
        if is_attribute or not tree.children(token, *_VERB_DEPENDENTS):
            return token + 2
    elif is_attribute and tree.tag(token + 1) == "RP":  # "a plug in heater"
        return token + 1
    return None


def modified_noun(tree: Tree, token: int) -> int | None:
    """The noun that this word stands before, as an adjective would."""
    head = tree.heads[token]
    label = tree.labels[token]
    if label == "conj" and tree.labels[head] in _ATTRIBUTE_LABELS:  # "washed and dried plates"
        noun = tree.heads[head]
        return noun if noun > token else None
    if label in _ATTRIBUTE_LABELS and head > token:
        has_complement = tree.tag(token + 1) in (*_OBJECT_OPENING_TAGS, "IN", "RP")
        return None if has_complement else head
    if _follows_article(tree, token) and tree.tag(token + 1).startswith("NN"):
        return token + 1
    return None


def _use_of_ing_form(tree: Tree, token: int) -> Use:
    tag = tree.tags[token]
    if tree.children(token, "aux"):
        return Use.VERB
    if modified_noun(tree, token) is not None:
        if tag.startswith("JJ"):
            return Use.ADJECTIVE
        return Use.GERUND if tag.startswith("NN") else Use.MODIFIER
    if tree.tag(token + 1) in _OBJECT_OPENING_TAGS or tree.children(token, "dobj"):
        return Use.VERB
    if tag == "JJ":
        return Use.ADJECTIVE
    if tag.startswith("NN"):
        return Use.VERB if tree.labels[token] in ("pcomp", "xcomp") else Use.GERUND
    is_nominal = tree.children(token, "det", "amod", "compound") or tree.labels[token] == "pobj"
    return Use.GERUND if is_nominal or _follows_article(tree, token) else Use.VERB


def _use_of_past_form(tree: Tree, token: int, form: str) -> Use:
    if _is_lookalike(tree, token, form):
        return Use.NOUN
    if tree.tags[token] == "JJ" and not tree.children(token, "agent", "auxpass", "dobj"):
        return Use.ADJECTIVE
    return Use.VERB if modified_noun(tree, token) is None else Use.MODIFIER


def _use_of_present_form(tree: Tree, token: int, form: str) -> Use:
    """The use of a base form or an -s form."""
    tag = tree.tags[token]
    if tag.startswith(("VB", "MD")):
        return Use.NOUN if _behaves_as_noun(tree, token) or _is_cited(tree, token) else Use.VERB
    if _behaves_as_verb(tree, token, form):
        return Use.VERB
    if form == "base" and (_needs_verb_here(tree, token) or _opens_command(tree, token)):
        return Use.VERB
    return Use.ADJECTIVE if tag.startswith("JJ") else Use.NOUN


def _is_used_as_preposition(tree: Tree, token: int) -> bool:
    """Whether this is `concerning` or `according to`, and the tree takes it for a preposition."""
    if tree.labels[token] != "prep":
        return False
    word = tree.lower[token]
    return is_preposition(word) or is_preposition(f"{word} {tree.word(token + 1)}")


def _is_lookalike(tree: Tree, token: int, form: str) -> bool:
    """Whether this is another word that is spelt like a past form: `a rose`, `turn left`."""
    is_regular = tree.lower[token].endswith("ed")
    if is_regular or tree.children(token, *_VERB_DEPENDENTS, "agent"):
        return False
    tag = tree.tags[token]
    return tag == "RB" or (tag.startswith("NN") and not _behaves_as_verb(tree, token, form))


def _behaves_as_noun(tree: Tree, token: int) -> bool:
    """Whether a word that the tagger calls a verb is a noun."""
    if tree.children(token, *_VERB_DEPENDENTS):
        return False
    if _follows_article(tree, token) or tree.children(token, "det"):
        return True
    label = tree.labels[token]
    is_joined_to_noun = label == "conj" and tree.tags[tree.heads[token]].startswith("NN")
    if is_joined_to_noun or label in _NOMINAL_LABELS or tree.children(token, *_NOUN_DEPENDENTS):
        return _can_be_noun(tree, token)
    return False


def _behaves_as_verb(tree: Tree, token: int, form: str) -> bool:
    """Whether a word that the tagger gave another class is a verb."""
    if _follows_article(tree, token) or tree.children(token, "det", "poss"):
        return False
    if tree.children(token, "aux", "dobj"):
        return True
    if tree.word(token - 1) in word_list("subject_pronouns", "modals"):
        return True
    if not tree.tags[token].startswith("NN") or tree.children(token, *_NOUN_DEPENDENTS):
        return False
    is_infinitive = form == "base" and tree.tag(token - 1) == "TO"
    if is_infinitive or not _can_be_noun(tree, token):
        return True
    is_before_determiner = tree.tag(token + 1) in ("DT", "PRP$")
    return is_before_determiner or tree.word(token + 1) in word_list("object_pronouns")


def _needs_verb_here(tree: Tree, token: int) -> bool:
    """Whether only a verb can stand here: `Did the dog bark?`, `They sing and dance`."""
    head = tree.heads[token]
    if tree.labels[token] == "conj":
        return head == token - 2 and tree.tags[head] in ("VB", "VBP")
    return head == token and any(aux < token - 1 for aux in tree.children(token, "aux"))


def _opens_command(tree: Tree, token: int) -> bool:
    """Whether this is the verb of `Chop onions`, which its capital made a name or an adjective."""
    noun = tree.heads[token]
    if token > 0 or tree.labels[noun] != "ROOT" or not tree.words[noun].islower():
        return False
    is_false_adjective = tree.tags[token] == "JJ" and not class_counts(tree.lower[token]).adjective
    is_mistagged = tree.tags[token] == "NNP" or is_false_adjective
    return is_mistagged and not any(tag.startswith("VB") for tag in tree.tags)


def _is_cited(tree: Tree, token: int) -> bool:
    """Whether the word is quoted as a word, as in a gloss: `meaning "to throw"`."""
    if tree.word(token - 1) != "to" or tree.word(token - 2) not in QUOTES:
        return False
    closing = token + 2 if tree.word(token + 1) in (".", ",") else token + 1
    return tree.word(closing) in QUOTES


def _is_hyphen(tree: Tree, token: int) -> bool:
    """Whether this is a hyphen that touches a word on either side, and so is no dash."""
    return (
        tree.word(token) in _HYPHENS
        and 0 < token < len(tree) - 1
        and tree.end(token - 1) + 1 == tree.starts[token + 1]
        and tree.words[token - 1][-1:].isalnum()
        and tree.words[token + 1][:1].isalnum()
    )


def _follows_article(tree: Tree, token: int) -> bool:
    return tree.word(token - 1) in word_list("articles")


def _can_be_noun(tree: Tree, token: int) -> bool:
    return bool(noun_bases(tree.lower[token]))
