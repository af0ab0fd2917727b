"""Joining prepositions and markers to what they govern."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cpa.patterns.meaning.clauses import is_plainly_verb
from cpa.patterns.meaning.keywords import is_determiner, is_particle
from cpa.patterns.model import Function, Option
from cpa.semantics.words.lists import is_preposition

# The kinds of clause that no preposition can stand before.
_NEVER_GOVERNED = ("that", "infinitive", "for", "as-if", "bare")


def lone_word(word: str) -> Option:
    """The option for a function word, such as `up` or `into`, that nothing follows yet.

    It counts as a particle until it is given something to govern, or its slot gets its function.
    """
    return Option(Function.PARTICLE, words=(word,))


def is_lone_word(option: Option) -> bool:
    """Whether an option is still as `lone_word` made it."""
    return option.function is Function.PARTICLE


def prepositional_phrases(lone_words: Sequence[Option], governed: Sequence[Option]) -> list[Option]:
    """A phrase for each governed option, in which any of the words may be the preposition.

    With nothing to govern, the words stay as they are.
    """
    if not governed:
        return list(lone_words)
    words = tuple(word for option in lone_words for word in option.words)
    is_open = any(option.open for option in lone_words)
    phrases = []
    for option in governed:
        # `from` before `{behind [[Building]]}` makes `from behind`.
        compounds = tuple(f"{word} {inner}" for word in words for inner in option.prepositions)
        phrases.append(_as_phrase(option, compounds or words, is_open))
    return phrases


def with_markers(markers: Sequence[str], options: Sequence[Option]) -> list[Option]:
    """The options with more markers. After a determiner, a word such as `back` is a noun."""
    marked = []
    for option in options:
        if any(map(is_determiner, markers)):
            option = _as_noun_phrase(option)
        marked.append(replace(option, markers=(*markers, *option.markers)))
    return marked


def _as_noun_phrase(option: Option) -> Option:
    """An option whose first word is no preposition or particle after all: `back`, `round trip`."""
    if is_lone_word(option):
        return replace(option, function=Function.OBJECT)
    if not (option.prepositions and option.is_nominal):
        return option
    nouns = [f"[[{option.type}]]"] if option.type else option.words
    items = [
        " ".join([word, *option.markers, noun]) for word in option.prepositions for noun in nouns
    ]
    return Option(Function.OBJECT, words=tuple(items), open=option.open)


def with_next_alternative(earlier: list[Option], added: list[Option]) -> list[Option]:
    """The options so far and those of the next alternative.

    Two alternatives may share what is written once: the noun in `in | into [[Room]]`, and the
    preposition in `{with} Human | Animal`.
    """
    if not earlier or not added:
        return earlier + added
    if added[0].prepositions:
        return _sharing_noun(earlier, added)
    if _is_another_verb(added[0], earlier[-1]):  # as in `{to find | see}`
        return [*earlier, replace(earlier[-1], words=added[0].words), *added[1:]]
    if earlier[-1].prepositions and (added[0].is_nominal or added[0].clause):
        return earlier + [_sharing_prepositions(option, earlier[-1]) for option in added]
    return earlier + added


def _is_another_verb(option: Option, previous: Option) -> bool:
    """Whether an option is a bare verb that follows an infinitive which names its verb."""
    if not (previous.clause == "infinitive" and previous.words and option.words):
        return False
    is_bare = option == Option(Function.OBJECT, words=option.words)
    return is_bare and all(map(is_plainly_verb, option.words))


def _sharing_noun(earlier: list[Option], phrases: list[Option]) -> list[Option]:
    """All the options, with the lone prepositions that end `earlier` moved into the phrases."""
    kept = list(earlier)
    shared: tuple[str, ...] = ()
    while kept and _can_share_noun(kept[-1], phrases[0]):
        shared = kept.pop().words + shared
    return kept + [replace(phrase, prepositions=shared + phrase.prepositions) for phrase in phrases]


def _can_share_noun(option: Option, phrase: Option) -> bool:
    """Whether an option is a lone preposition that governs the noun of the phrase after it."""
    if not is_lone_word(option) or len(option.words) != 1:
        return False
    word = option.words[0]
    if not is_preposition(word) or word in phrase.prepositions:
        return False
    # In `out | out of [[Room]]` it is a particle, but in `out | through [[Window]]` it is not.
    return word != "out" or all(map(is_particle, phrase.prepositions))


def _sharing_prepositions(option: Option, phrase: Option) -> Option:
    is_plain_adjective = option.function is Function.COMPLEMENT and "as" not in phrase.prepositions
    if is_plain_adjective or option.clause in _NEVER_GOVERNED:
        return option
    return _as_phrase(option, phrase.prepositions, phrase.open_prepositions)


def _as_phrase(option: Option, prepositions: tuple[str, ...], is_open: bool) -> Option:
    return replace(
        option,
        function=Function.PREPOSITIONAL,
        prepositions=prepositions,
        open_prepositions=is_open,
    )
