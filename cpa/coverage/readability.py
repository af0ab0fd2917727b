"""What makes a sentence a poor dictionary example. One point is about one rare word."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from cpa.coverage.matched import MatchedLine
from cpa.matching.evidence import DEVIATIONS, Status
from cpa.patterns.model import Function
from cpa.semantics.words.lists import word_list
from cpa.syntax.clause import Clause, Use

_FRAGMENT, _ODD_SIGN, _PAUSE = 8.0, 1.5, 0.4
_FEWEST_WORDS, _MOST_WORDS, _WORD_TOO_FEW, _WORD_TOO_MANY = 7, 14, 0.7, 0.3
_RARE, _UNCOMMON = 1e-6, 1e-5  # shares of all words in English
_RARE_WORD, _UNCOMMON_WORD, _NAME, _NUMBER = 1.2, 0.4, 0.6, 0.6
_LEANING_START, _PRONOUN = 2.0, 0.3
_PERSON_IN_SLOT, _PRONOUN_IN_SLOT, _UNSAID, _DEVIATION = 1.5, 2.5, 1.2, 1.5
_NOT_A_PREDICATE, _PASSIVE, _LATE_WORD, _EARLY_WORDS = 2.5, 0.7, 0.15, 8

_WHOLE = re.compile(r"[\"'“‘]?[^\W_].*(?<!\.)[.!?][\"'”’]?")
_OPENS_SMALL = re.compile(r"\W*[a-z]")
_ODD = re.compile(r"[^\w\s,.!?'’\"“”$£€%-]|_|--|\s-\s|\.\.\.|\b[A-Z]{4,}\b")
_POINTS_BACK = frozenset({
    "accordingly", "additionally", "afterwards", "again", "also", "and", "another", "besides",
    "both", "but", "consequently", "finally", "for", "further", "furthermore", "hence", "here",
    "however", "indeed", "instead", "it", "its", "later", "likewise", "meanwhile", "moreover",
    "nevertheless", "nor", "or", "other", "others", "otherwise", "similarly", "so", "still", "such",
    "that", "their", "then", "therefore", "these", "they", "this", "those", "thus", "which", "yet",
})  # fmt: skip
_STANDS_FOR_A_NOUN = frozenset(
    {"it", "its", "they", "them", "their", "this", "these", "those", "such", "latter", "former"}
)
_FINITE = frozenset({"VBD", "VBZ", "VBP", "MD"})
_BEFORE_A_COMMAND = 1  # words, such as "please"


def faults_of(item: MatchedLine) -> float:
    return _sentence_faults(item.clause) + sum(_slot_faults(item))


def is_fragment(clause: Clause) -> bool:
    text, tags = clause.text, [token.tag for token in clause.tokens if token.text[:1].isalnum()]
    is_paired = not text.count('"') % 2 and all(
        text.count(opening) == text.count(closing) for opening, closing in ("()", "[]", "“”")
    )
    has_verb = not _FINITE.isdisjoint(tags) or "VB" in tags[: _BEFORE_A_COMMAND + 1]
    return not (is_paired and has_verb and _WHOLE.fullmatch(text)) or bool(_OPENS_SMALL.match(text))


def content_words(item: MatchedLine) -> set[str]:
    tokens = (token for token in item.clause.tokens if token.span != item.clause.span)
    return {token.lemma for token in tokens if token.tag.startswith(("NN", "JJ", "VB"))}


@cache
def _frequencies() -> dict[str, float]:
    from wordfreq import get_frequency_dict

    return get_frequency_dict("en", "small")  # down to one in a million


def _sentence_faults(clause: Clause) -> float:
    text, words = clause.text, [t for t in clause.tokens if t.text[:1].isalnum()]
    before = sum(word.span[0] < clause.span[0] for word in words)
    return (
        _FRAGMENT * is_fragment(clause)
        + _ODD_SIGN * len(_ODD.findall(text))
        + _PAUSE * (text.count(",") + text.count('"') + text.count("“"))
        + _WORD_TOO_FEW * max(0, _FEWEST_WORDS - len(words))
        + _WORD_TOO_MANY * max(0, len(words) - _MOST_WORDS)
        + _LATE_WORD * max(0, before - _EARLY_WORDS)
        + _LEANING_START * any(word.text in _POINTS_BACK for word in words[:1])
        + sum(_word_fault(word.text, word.tag) for word in words if word.span != clause.span)
    )


@lru_cache(maxsize=50_000)
def _word_fault(word: str, tag: str) -> float:
    if word in _STANDS_FOR_A_NOUN:
        return _PRONOUN
    if any(map(str.isdigit, word)):
        return _NUMBER
    frequency = _frequencies().get(word, 0.0)
    rarity = _RARE_WORD if frequency < _RARE else _UNCOMMON_WORD * (frequency < _UNCOMMON)
    return rarity + _NAME * tag.startswith("NNP")


def _slot_faults(item: MatchedLine) -> Iterator[float]:
    clause, verb = item.clause, item.fit.pattern.verb if item.fit else None
    if not (verb and (verb.starred or verb.passive)):
        yield _NOT_A_PREDICATE * (clause.use is not Use.VERB) + _PASSIVE * clause.passive
    if item.fit is None:  # a draft has no pattern yet
        yield from (_filler_fault(p.word, p.inferred) for p in (*clause.subjects, *clause.objects))
        return
    for own in item.fit.slots:
        phrase = own.fit.phrase
        yield _DEVIATION * (own.fit.status in DEVIATIONS)
        if phrase:
            is_fixed = own.slot and phrase.word.lower() in own.slot.words
            yield 0.0 if is_fixed else _filler_fault(phrase.word, phrase.inferred)
        elif own.name == Function.SUBJECT and own.fit.status is Status.WEAK:
            yield _UNSAID


def _filler_fault(word: str, is_inferred: bool) -> float:
    word = word.lower()
    if word in word_list("neutral_pronouns", "relative_pronouns", "wh_pronouns"):
        return _PRONOUN_IN_SLOT
    return _PERSON_IN_SLOT * (word in word_list("personal_pronouns")) + _UNSAID * is_inferred
