"""Words that are spelt like a verb form but are words in their own right: names and -ing nouns."""

from __future__ import annotations

from functools import cache, lru_cache

from cpa.semantics.wordnet import lineage, noun_senses, synset_named
from cpa.semantics.words.lists import word_list
from cpa.syntax.tree import Tree

# A sense under one of these names the verb's own action: "ploughing", "cooling", "trembling".
_ACTIONS = ("event", "process.6", "state.2")
# Unless it is under one of these, which WordNet files there too: "a warning", "a feeling".
_RESULTS = ("speech_act", "feeling", "social_event")
_MOSTLY = 0.5  # of a noun's uses
_SHORT_WORD = 4  # letters; a title leaves words up to this length in lower case: "of", "with"


def is_name(tree: Tree, token: int) -> bool:
    """Whether the word is a name or part of one: `Drew Barrymore`, `a train to Reading`."""
    if not tree.words[token].istitle():
        return False
    tag = tree.tags[token]
    is_before_name = tree.tag(token + 1) == "NNP" and tree.words[token + 1].istitle()
    if token > 0 and tree.words[token - 1].isalpha():  # so no sentence starts here
        looks_like_name = tag.startswith("NNP") or tree.labels[token] == "pobj"
        # Where punctuation was removed, a command may start anywhere: "she said Ask Mary".
        looks_like_name = looks_like_name or (is_before_name and tag != "VB")
    else:
        is_participle = tree.lower[token].endswith(("ed", "ing"))
        looks_like_name = tag == "NNP" and is_before_name and not is_participle
    return looks_like_name and not _is_in_title_case(tree)


def may_be_ing_noun(word: str) -> bool:
    """Whether an -ing form in lower case is a noun of the dictionary too."""
    return bool(noun_senses(word))


def is_ing_noun(tree: Tree, token: int) -> bool:
    """Whether an -ing form in a noun's place is a noun of the dictionary, and no gerund.

    `The building collapsed` has a noun. `The building of the bridge` and `Building is slow` have
    gerunds, which name the action.
    """
    word = tree.lower[token]
    if not may_be_ing_noun(word):
        return False
    action_share = _action_share(word)
    determiners = [tree.lower[child] for child in tree.children(token, "det", "poss")]
    is_modifier = tree.labels[token] in ("compound", "amod", "nmod")
    if tree.word(token + 1) == "of" or not (determiners or is_modifier):
        return action_share == 0
    is_counted = not word_list("count_determiners").isdisjoint(determiners)
    return is_counted or action_share < _MOSTLY


def _is_in_title_case(tree: Tree) -> bool:
    """Whether capitals say nothing here, since the sentence is a heading."""
    for word, tag in zip(tree.words, tree.tags, strict=True):
        if word.islower() and (len(word) > _SHORT_WORD or tag.startswith(("VB", "NN"))):
            return False
    return True


@lru_cache(maxsize=10_000)
def _action_share(word: str) -> float:
    """The share of an -ing noun's uses that name an action, a process or a state."""
    return sum(share for synset, share in noun_senses(word) if _is_action(synset))


def _is_action(synset: int) -> bool:
    above = lineage(synset)
    return not above.isdisjoint(_synsets(_ACTIONS)) and above.isdisjoint(_synsets(_RESULTS))


@cache
def _synsets(names: tuple[str, ...]) -> frozenset[int]:
    return frozenset(map(synset_named, names))
