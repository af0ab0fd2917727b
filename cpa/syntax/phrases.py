"""Finding noun phrases in a tree."""

from __future__ import annotations

from dataclasses import replace

from cpa.semantics.phrase import Phrase
from cpa.semantics.words.lists import word_list
from cpa.semantics.words.nouns import noun_bases
from cpa.syntax.clause import Span
from cpa.syntax.tree import Tree

_PREMODIFIER_LABELS = ("compound", "amod", "nummod", "nmod", "quantmod")
_OPENING_LABELS = frozenset({*_PREMODIFIER_LABELS, "det", "poss", "predet", "advmod", "neg"})
# After the head, a dependent with one of these labels is no part of its phrase.
_OUTSIDE_LABELS = ("punct", "cc", "advcl", "parataxis", "dep", "intj")
_TRAILING_TAGS = (",", ".", ":", "HYPH", "NFP", "``", "-LRB-", "_SP")  # no phrase ends in one
_PLURAL_TAGS = ("NNS", "NNPS")
# Beginnings of tags: those that can open a noun phrase, and those that can stand up to its head.
_OPENING_TAGS = ("DT", "PDT", "PRP", "JJ", "NN", "CD", "$")
_INNER_TAGS = ("DT", "PDT", "PRP$", "JJ", "NN", "CD", "$", "POS", "HYPH")
_DIGITS_OF_A_YEAR = 4


def phrase_at(
    tree: Tree, top: int, verb: int = -1, inferred: bool = False, with_of: bool = True
) -> Phrase:
    """The noun phrase of a token and its dependents.

    Args:
        tree: The parse.
        top: The phrase's head in the tree, which may be a partitive such as `lots`.
        verb: The target. The phrase stops before a dependent that reaches it.
        inferred: As in `Phrase`.
        with_of: Whether to take in the phrase after `of`, which is done one deep.
    """
    head = top
    children = tree.children(top)
    goes_on = bool(children) and children[-1] > top  # most phrases end at their head
    after_of = _noun_after_of(tree, head) if goes_on else None
    while after_of is not None and _is_partitive(tree, head):
        head = after_of
        after_of = _noun_after_of(tree, head)

    modifiers = []
    determiner = ""
    possessed = False
    has_conjunct = False
    for child in tree.children(head):
        label = tree.labels[child]
        if child > head:
            has_conjunct = has_conjunct or label == "conj"
        elif label in _PREMODIFIER_LABELS:
            modifiers.append(tree.lower[child])
        elif label in ("det", "poss"):
            determiner = tree.lower[child]
            possessed = label == "poss"
    of_phrase = None
    if with_of and after_of is not None:
        of_phrase = phrase_at(tree, after_of, verb, with_of=False)
    word = tree.lower[head]
    tag = tree.tags[head]
    if tag == "RP":  # a particle heads a phrase only as an adjective
        tag = "JJ"
    is_plural_noun = tag in _PLURAL_TAGS
    first = _first_token(tree, top) if children else top
    head_end = tree.end(head)
    end = max(head_end, tree.end(_last_token(tree, top, verb))) if goes_on else head_end
    return Phrase(
        word=tree.words[head],
        lemma=_singular(word, tree.lemmas[head].lower()) if is_plural_noun else word,
        tag=tag,
        span=(tree.starts[first], end),
        modifiers=tuple(modifiers),
        determiner=determiner,
        possessed=possessed,
        plural=has_conjunct or is_plural_noun or word in word_list("plural_pronouns"),
        entity=tree.entities[head],
        of=of_phrase,
        inferred=inferred,
        head_end=head_end,
        partitive="" if head == top else tree.lower[top],
    )


def _noun_after_of(tree: Tree, noun: int) -> int | None:
    for child in tree.children(noun):
        if child > noun and tree.lower[child] == "of":
            for governed in tree.children(child, "pobj"):
                if governed > child:
                    return governed
    return None


def _is_partitive(tree: Tree, token: int) -> bool:
    """Whether a word before `of` only counts or classifies what follows: `two`, `most`, `kind`."""
    if tree.tags[token] == "CD":
        return not is_time(tree, token)  # "the 3 of May"
    word = tree.lower[token]
    singular = word.removesuffix("s")
    if singular in word_list("quantity_nouns"):
        return all(tree.lower[child] == "a" for child in tree.children(token, "det", "poss"))
    return word in word_list("transparent_nouns") or singular in word_list("transparent_nouns")


def _first_token(tree: Tree, top: int) -> int:
    """Where a phrase starts. That is after the subject in `made her happy`."""
    for child in tree.children(top):
        if child > top:
            break
        if tree.labels[child] in _OPENING_LABELS:
            return tree.first(child)
    return top


def _last_token(tree: Tree, top: int, verb: int, with_conjuncts: bool = False) -> int:
    """Where a phrase ends. That is before the verb's own clause in `the soup that she stirred`."""
    last = top
    for child in tree.children(top):
        if child < top:
            continue
        label = tree.labels[child]
        if top < verb <= tree.last(child) or (label == "conj" and not with_conjuncts):
            break
        if label not in _OUTSIDE_LABELS:
            last = tree.last(child)
    if last == top:
        return last
    last = _before_punctuation(tree, top, last)
    closes_bracket = tree.tag(last + 1) == "-RRB-" and "-LRB-" in tree.tags[top:last]
    return last + 1 if closes_bracket else last


def _before_punctuation(tree: Tree, head: int, last: int) -> int:
    """A phrase's last token, without the punctuation that the parser hung on it."""
    while last > head and tree.tags[last] in _TRAILING_TAGS:
        last -= 1
    return last


def _singular(word: str, lemma: str) -> str:
    """The parser's lemma, unless that is no noun and the word is one: `clothes`, not `clothe`."""
    bases = noun_bases(word)
    if word.endswith("ves"):
        with_f = word.removesuffix("ves") + "f"
        if with_f in bases:
            return with_f  # "leaves" is far more often the plural of "leaf" than of "leave"
    if bases and lemma not in bases:
        return bases[0]
    return lemma


def conjoined_phrases(
    tree: Tree, heads: list[int], verb: int, inferred: bool = False
) -> tuple[Phrase, ...]:
    """A phrase for each of these heads, and for every noun that is conjoined to one."""
    if len(heads) == 1 and not tree.children(heads[0], "conj"):  # the usual case, done quickly
        return (phrase_at(tree, heads[0], verb, inferred),)
    phrases: dict[int, Phrase] = {}
    for head in heads:
        nouns = [
            conjunct
            for conjunct in tree.conjuncts(head)
            if conjunct == head or not tree.tags[conjunct].startswith("VB")
        ]
        conjuncts = [phrase_at(tree, noun, verb, inferred) for noun in nouns]
        if len(conjuncts) > 1:
            span = _coordination_span(tree, head, verb, conjuncts)
            conjuncts = [replace(phrase, coordination=span) for phrase in conjuncts]
        for noun, phrase in zip(nouns, conjuncts, strict=True):
            phrases.setdefault(noun, phrase)
    return tuple(phrases.values())


def _coordination_span(tree: Tree, head: int, verb: int, conjuncts: list[Phrase]) -> Span:
    """The span of some conjuncts, with a `both` before them and a modifier that they share."""
    starts = [phrase.span[0] for phrase in conjuncts]
    starts += [tree.starts[opener] for opener in tree.children(head, "preconj")]
    ends = [phrase.span[1] for phrase in conjuncts]
    ends.append(tree.end(_last_token(tree, head, verb, with_conjuncts=True)))
    return min(starts), max(ends)


def whole_span(tree: Tree, head: int) -> Span:
    """The span of a token with all that depends on it."""
    return tree.starts[tree.first(head)], tree.end(_before_punctuation(tree, head, tree.last(head)))


def is_time(tree: Tree, token: int) -> bool:
    """Whether a token names a time: it is a date or time entity, a time noun or a year."""
    word = tree.words[token]
    return (
        tree.entities[token] in ("DATE", "TIME")
        or tree.lemmas[token].lower() in word_list("time_nouns")
        or (len(word) == _DIGITS_OF_A_YEAR and word.isdigit())
    )


def is_temporal_modifier(tree: Tree, token: int) -> bool:
    """Whether this is a bare time phrase that the parser calls adverbial, or one like `last week`."""
    if not is_time(tree, token):
        return False
    if tree.labels[token] == "npadvmod" or tree.lower[token] in word_list("time_adverbs"):
        return True
    return tree.word(token - 1) in word_list("time_determiners") and tree.word(token - 2) != "the"


def noun_starting_at(tree: Tree, start: int) -> int | None:
    """The head of a noun phrase that begins at `start` and could be an object, by the tags alone."""
    if not tree.tag(start).startswith(_OPENING_TAGS):
        return None
    if tree.tags[start] == "PRP":
        return None if tree.lower[start] in word_list("nominative_pronouns") else start
    head = None
    token = start
    while tree.tag(token).startswith(_INNER_TAGS):
        opens_next_phrase = head is not None and tree.tags[token] in ("DT", "PRP$")
        if opens_next_phrase:
            break
        if tree.tags[token].startswith(("NN", "CD")):
            head = token
        token += 1
    return head


def is_relative_pronoun(tree: Tree, token: int) -> bool:
    """Whether a token has the form of a relative pronoun."""
    return tree.lower[token] in word_list("relative_pronouns")
