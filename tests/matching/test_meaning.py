"""What the sense space adds: patterns told apart by their implicatures, and nouns typed in context."""

import pytest
from conftest import clause_of, entry_of

import cpa
from cpa import Matcher
from cpa.patterns.entries import build_entry
from cpa.patterns.model import PatternText

pytestmark = pytest.mark.slow

DRAW_PATTERNS = (
    ("[[Human]] draw [[Physical Object]]", "makes a picture of [[Physical Object]] with a pencil"),
    ("[[Human]] draw [[Physical Object]]", "pulls [[Physical Object]] out or along"),
    ("[[Event]] draw [[Human Group]]", "attracts [[Human Group]]"),
)
DRAW_SENTENCES = (
    "The child <drew> a horse in crayon.",
    "The knight <drew> his sword.",
    "The fair <drew> a huge crowd.",
)


def draw_matcher(patterns):
    rows = [
        PatternText(str(number), text, implicature)
        for number, (text, implicature) in enumerate(patterns, 1)
    ]
    return Matcher(build_entry("draw", rows))


def object_types(sentence, lexicon=None):
    (line,) = Matcher(entry_of("pour"), lexicon).prepare([clause_of(sentence)])
    return line.readings[0].objects[0].meaning.types


def test_patterns_that_differ_only_in_their_implicatures_are_told_apart():
    matcher = draw_matcher(DRAW_PATTERNS)
    labels = [matcher.match(clause_of(sentence)).label for sentence in DRAW_SENTENCES]
    assert labels == ["1", "2", "3"]


def test_a_meaning_that_the_entry_lacks_is_not_covered():
    match = draw_matcher(DRAW_PATTERNS[:1]).match(clause_of("The trial is <drawing> to a close."))
    assert (match.label, match.verdict, match.certainty) == ("u", "no pattern", "uncovered")


@pytest.mark.parametrize("old_numbers", [(3, 2, 1), (2, 3, 1)])
def test_the_order_and_numbers_of_patterns_change_nothing(old_numbers):
    clauses = [clause_of(sentence) for sentence in DRAW_SENTENCES]
    reordered = [DRAW_PATTERNS[number - 1] for number in old_numbers]
    matches_before = draw_matcher(DRAW_PATTERNS).match_all(clauses)
    matches_after = draw_matcher(reordered).match_all(clauses)
    for before, after in zip(matches_before, matches_after, strict=True):
        for new_number, old_number in enumerate(old_numbers, 1):
            assert before.probabilities[str(old_number)] == after.probabilities[str(new_number)]


@pytest.mark.parametrize(
    ("sentence", "has", "lacks"),
    [
        ("The wind <blew> the leaves away.", "Physical Object", "Time Period"),
        ("The builders <hired> a crane to lift the beams.", "Device", "Bird"),
        ("We <watched> a crane wading in the marsh.", "Bird", "Device"),
        ("They <blew> up the lab.", "Building", "Human"),
    ],
)
def test_nouns_are_typed_in_context(sentence, has, lacks):
    types = object_types(sentence)
    assert types.get(has, 0) > 0.5 > types.get(lacks, 0)


def test_the_users_own_nouns_win_over_the_context():
    lexicon = cpa.SemanticLexicon(nouns=[{"noun": "leaf", "type": "Document"}])
    types = object_types("The wind <blew> the leaves away.", lexicon)
    assert "Plant Part" not in types
    assert types["Document"] == 1
