"""Finding the direct speech that a verb reports."""

from __future__ import annotations

from cpa.semantics.words.lists import word_list
from cpa.syntax.clause import Subclause
from cpa.syntax.tree import FINITE_TAGS, QUOTES, Tree

# A verb with any of these dependents has a clause of its own, unlike the bare "she said".
_FULL_CLAUSE_LABELS = ("dobj", "xcomp", "acomp", "attr", "oprd", "auxpass", "prt", "expl", "mark")
_CLAUSE_END_TAGS = (".", ",", ":", "-RRB-", "")  # the last is the end of the text


def quotation(tree: Tree, head: int, first: int, last: int) -> Subclause:
    """The direct speech from token `first` to token `last`, whose main word is `head`."""
    span = tree.starts[first], tree.end(last)
    return Subclause(kind="quote", verb=tree.lemmas[head].lower(), span=span)


def is_quoted(tree: Tree, verb: int, head: int) -> bool:
    """Whether the punctuation shows that a dependent of the verb is direct speech."""
    if head < verb:  # '"It is late," she said.'
        last = tree.last(head)
        closing = {tree.word(last), tree.word(last + 1), tree.word(last + 2)}
        if closing & QUOTES:
            return True
        return "," in closing and _may_report(tree, verb)
    first = tree.first(head)  # 'She said: "It is late."'
    opening = {tree.word(first), tree.word(first - 1)}
    if opening & QUOTES or ":" in opening:
        return True
    return first == verb + 2 and tree.word(verb + 1) == ","


def unattached_quotation(tree: Tree, verb: int) -> Subclause | None:
    """Direct speech that the parser made the verb's head, or a sentence of its own."""
    is_parenthetical = tree.labels[verb] == "parataxis"
    if not is_parenthetical and QUOTES.isdisjoint(tree.lower) and "``" not in tree.tags:
        return None  # the usual case, done quickly
    has_object = any(child > verb for child in tree.children(verb, "dobj"))
    if has_object or tree.children(verb, "auxpass"):
        return None
    if is_parenthetical and _may_report(tree, verb):
        last = max(0, tree.first(verb) - 1)
        return quotation(tree, head=tree.heads[verb], first=0, last=last)
    return _quotation_after(tree, verb) or _quotation_before(tree, verb)


def _quotation_after(tree: Tree, verb: int) -> Subclause | None:
    """The rest of the text, if a quotation opens after the verb: `She said softly, "Come in."`"""
    following = _after_adverbs(tree, verb)
    last = len(tree) - 1
    if tree.word(following) in (",", ":"):
        opening = following + 1
        is_speech = tree.tag(opening) == "``" or tree.word(opening) in QUOTES
    else:  # with no comma, only a capital letter tells speech from a quoted phrase
        opening = following
        is_speech = tree.tag(opening) == "``" and tree.words[min(opening + 1, last)][:1].isupper()
    return quotation(tree, head=opening, first=opening, last=last) if is_speech else None


def _quotation_before(tree: Tree, verb: int) -> Subclause | None:
    """The text so far, if a quotation closes just before the verb or its subject."""
    if tree.tags[verb] not in FINITE_TAGS:
        return None
    subject_starts = [tree.first(subject) for subject in tree.children(verb, "nsubj")]
    clause_start = min([verb, *subject_starts])
    for closing in (clause_start - 1, verb - 1, verb - 2, verb - 3):
        if tree.word(closing) in QUOTES and tree.word(closing - 1) in (",", "?", "!"):
            return quotation(tree, head=closing - 1, first=0, last=closing)
    return None


def _may_report(tree: Tree, verb: int) -> bool:
    """Whether a verb may report what precedes it, though there are no quotation marks.

    It must be finite and bare, and either end its clause or stand before its subject.
    """
    if tree.tags[verb] not in FINITE_TAGS or tree.children(verb, *_FULL_CLAUSE_LABELS):
        return False
    is_inverted = any(subject > verb for subject in tree.children(verb, "nsubj"))
    return is_inverted or tree.tag(_after_adverbs(tree, verb)) in _CLAUSE_END_TAGS


def _after_adverbs(tree: Tree, verb: int) -> int:
    """The first token after the verb that is no adverb."""
    token = verb + 1
    while tree.tag(token) == "RB" or tree.word(token) in word_list("time_adverbs"):
        token += 1
    return token
