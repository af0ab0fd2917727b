"""What makes a sentence a poor dictionary example.

Each fault adds a penalty. The penalties are set by hand, on a scale where one rare word costs
about one point.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from cpa.matched_sample import MatchedLine
from cpa.matching.fits import DEVIATIONS, FitStatus
from cpa.patterns.model import Function
from cpa.semantics.phrase import Phrase
from cpa.semantics.words.lists import word_list
from cpa.syntax.clause import Clause, Token, Use

# Penalties for the sentence
_FRAGMENT = 8.0
_ODD_SIGN = 1.5  # for each
_COMMA_OR_QUOTATION_MARK = 0.4  # for each
_START_THAT_REFERS_BACK = 2.0
_WORD_TOO_FEW = 0.7  # for each word short of _FEWEST_WORDS
_WORD_TOO_MANY = 0.3  # for each word beyond _MOST_WORDS
_WORD_DELAYING_THE_VERB = 0.15  # for each word beyond _MOST_WORDS_BEFORE_THE_VERB

# Penalties for each word but the target
_RARE_WORD = 1.2
_UNCOMMON_WORD = 0.4
_NAME = 0.6
_NUMBER = 0.6
_ANAPHOR = 0.3

# Penalties for the verb's form and its slots
_NOT_A_PREDICATE = 2.5
_PASSIVE = 0.7
_PERSONAL_PRONOUN_IN_SLOT = 1.5
_OTHER_PRONOUN_IN_SLOT = 2.5
_UNSAID_FILLER = 1.2
_DEVIATION = 1.5

_FEWEST_WORDS = 7
_MOST_WORDS = 14
_MOST_WORDS_BEFORE_THE_VERB = 8
_MOST_WORDS_BEFORE_AN_IMPERATIVE = 1  # such as "please"
_RARE_BELOW = 1e-6  # of all the words in English text
_UNCOMMON_BELOW = 1e-5

# From a letter or digit to a final stop that is no ellipsis, perhaps within quotation marks.
_WHOLE_SENTENCE = re.compile(r"[\"'“‘]?[^\W_].*(?<!\.)[.!?][\"'”’]?")
_LOWER_CASE_START = re.compile(r"\W*[a-z]")
# Unusual punctuation, a dash, an ellipsis, or a word in capitals.
_ODD_SIGNS = re.compile(r"[^\w\s,.!?'’\"“”$£€%-]|_|--|\s-\s|\.\.\.|\b[A-Z]{4,}\b")
_FINITE_TAGS = frozenset({"VBD", "VBZ", "VBP", "MD"})
_WORDS_THAT_REFER_BACK = frozenset({
    "accordingly", "additionally", "afterwards", "again", "also", "and", "another", "besides",
    "both", "but", "consequently", "finally", "for", "further", "furthermore", "hence", "here",
    "however", "indeed", "instead", "it", "its", "later", "likewise", "meanwhile", "moreover",
    "nevertheless", "nor", "or", "other", "others", "otherwise", "similarly", "so", "still", "such",
    "that", "their", "then", "therefore", "these", "they", "this", "those", "thus", "which", "yet",
})  # fmt: skip
_ANAPHORS = frozenset(
    {"it", "its", "they", "them", "their", "this", "these", "those", "such", "latter", "former"}
)


def readability_penalty(matched: MatchedLine) -> float:
    """The sum of the penalties for a line's sentence and for how it fills its pattern."""
    return sentence_penalty(matched.clause) + sum(_pattern_penalties(matched))


def least_penalty(matched: MatchedLine) -> float:
    """A part of `readability_penalty` that is quick to find, and by which most lines are ruled out."""
    return _length_penalty(matched.clause.text, len(_words(matched.clause)))


def _length_penalty(text: str, word_count: int) -> float:
    """The penalty for a sentence's commas and quotation marks, and for its number of words."""
    return (
        _COMMA_OR_QUOTATION_MARK * (text.count(",") + text.count('"') + text.count("“"))
        + _WORD_TOO_FEW * max(0, _FEWEST_WORDS - word_count)
        + _WORD_TOO_MANY * max(0, word_count - _MOST_WORDS)
    )


def is_fragment(clause: Clause) -> bool:
    """Whether the sentence lacks a capital, a final stop, a main verb, or half a pair of brackets."""
    text = clause.text
    if _LOWER_CASE_START.match(text) or not _WHOLE_SENTENCE.fullmatch(text):
        return True
    return _has_unpaired_marks(text) or not _has_main_verb(clause)


def _has_unpaired_marks(text: str) -> bool:
    """Whether a quotation mark or a bracket lacks its partner."""
    if text.count('"') % 2 == 1:
        return True
    return any(
        text.count(opening) != text.count(closing) for opening, closing in ("()", "[]", "“”")
    )


def _has_main_verb(clause: Clause) -> bool:
    """Whether the sentence has a finite verb, or starts with an imperative."""
    tags = [word.tag for word in _words(clause)]
    is_imperative = "VB" in tags[: _MOST_WORDS_BEFORE_AN_IMPERATIVE + 1]
    return is_imperative or not _FINITE_TAGS.isdisjoint(tags)


def _words(clause: Clause) -> list[Token]:
    """The sentence's tokens, without its punctuation."""
    return [token for token in clause.tokens if token.text[:1].isalnum()]


def sentence_penalty(clause: Clause) -> float:
    """The penalty for the sentence's punctuation, length and vocabulary."""
    text = clause.text
    words = _words(clause)
    words_before_verb = sum(word.span[0] < clause.span[0] for word in words)

    penalty = _FRAGMENT if is_fragment(clause) else 0.0
    penalty += _ODD_SIGN * len(_ODD_SIGNS.findall(text))
    penalty += _length_penalty(text, len(words))
    penalty += _WORD_DELAYING_THE_VERB * max(0, words_before_verb - _MOST_WORDS_BEFORE_THE_VERB)
    if words and words[0].text in _WORDS_THAT_REFER_BACK:
        penalty += _START_THAT_REFERS_BACK
    penalty += sum(_word_penalty(word.text, word.tag) for word in words if word.span != clause.span)
    return penalty


@lru_cache(maxsize=50_000)
def _word_penalty(word: str, tag: str) -> float:
    """The penalty for a word that is an anaphor, a number, a name or not common."""
    if word in _ANAPHORS:
        return _ANAPHOR
    if any(character.isdigit() for character in word):
        return _NUMBER
    penalty = 0.0
    frequency = _word_frequencies().get(word, 0.0)
    if frequency < _RARE_BELOW:
        penalty += _RARE_WORD
    elif frequency < _UNCOMMON_BELOW:
        penalty += _UNCOMMON_WORD
    if tag.startswith("NNP"):
        penalty += _NAME
    return penalty


@cache
def _word_frequencies() -> dict[str, float]:
    from wordfreq import get_frequency_dict

    return get_frequency_dict("en", "small")  # down to one in a million


def _pattern_penalties(matched: MatchedLine) -> Iterator[float]:
    """The penalties for the form of the verb, and for what fills each slot."""
    yield _verb_form_penalty(matched)
    if matched.fit is None:  # a draft has no pattern yet
        for phrase in (*matched.clause.subjects, *matched.clause.objects):
            yield _filler_penalty(phrase)
        return
    for slot_fit in matched.fit.slots:
        slot, fit = slot_fit.slot, slot_fit.fit
        if fit.status in DEVIATIONS:
            yield _DEVIATION
        if fit.phrase:
            is_listed_word = slot is not None and fit.phrase.word.lower() in slot.words
            if not is_listed_word:
                yield _filler_penalty(fit.phrase)
        elif slot_fit.name == Function.SUBJECT and fit.status is FitStatus.WEAK:
            yield _UNSAID_FILLER


def _verb_form_penalty(matched: MatchedLine) -> float:
    """The penalty for a passive or a participle, unless the pattern asks for such a form."""
    if matched.fit:
        verb = matched.fit.pattern.verb
        if verb.starred or verb.passive:
            return 0.0
    penalty = 0.0
    if matched.clause.use is not Use.VERB:
        penalty += _NOT_A_PREDICATE
    if matched.clause.passive:
        penalty += _PASSIVE
    return penalty


def _filler_penalty(phrase: Phrase) -> float:
    """The penalty for a filler that is a pronoun, or that stands outside the verb's clause."""
    word = phrase.word.lower()
    if word in word_list("neutral_pronouns", "relative_pronouns", "wh_pronouns"):
        return _OTHER_PRONOUN_IN_SLOT
    penalty = 0.0
    if word in word_list("personal_pronouns"):
        penalty += _PERSONAL_PRONOUN_IN_SLOT
    if phrase.inferred:
        penalty += _UNSAID_FILLER
    return penalty
