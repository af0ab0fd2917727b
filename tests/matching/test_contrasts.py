"""Small entries that show each construct of the notation, on verbs that no weight was fitted on."""

import sys
from pathlib import Path

import pytest
from conftest import clause_of, entry_of

import cpa
from cpa.matching.reasons import reason_for

sys.path.insert(0, str(Path(__file__).parents[2] / "lexicons" / "fitting"))
from matcher_weights.contrasts import FITTING_CONTRASTS, read_contrasts

pytestmark = pytest.mark.slow

VERBS = list(read_contrasts(Path(__file__).with_name("contrasts.tsv")))


def test_no_verb_of_these_is_fitted_on_and_all_their_notation_is_read():
    fitted = list(read_contrasts(FITTING_CONTRASTS))
    assert {verb.entry.verb for verb in VERBS}.isdisjoint(verb.entry.verb for verb in fitted)
    assert [problem for verb in [*VERBS, *fitted] for problem in verb.entry.problems] == []


def test_nearly_all_the_lines_get_their_labels():
    is_right = []
    for entry, lines in VERBS:
        matcher = cpa.Matcher(entry)
        matches = matcher.match_prepared(matcher.prepare(cpa.Parser().clauses(lines)))
        is_right += [match.label == line.label for line, match in zip(lines, matches, strict=True)]
    assert sum(is_right) >= 0.95 * len(is_right)


SINK = entry_of(
    "sink",
    "[[Water Vehicle]] sink [NO OBJ]",
    "[[Human]] sink [[Water Vehicle]]",
    "[[Human]] sink {a putt}",
    "[[Information]] sink [NO OBJ] {in}",
    "sinking *",
)


@pytest.mark.parametrize(
    ("sentence", "start", "reason"),
    [
        ("She <sank> a putt.", "Pattern 3 beats pattern", "because it spells out “a putt”"),
        ("The news <sank> in.", "Pattern 4 beats pattern", "because it spells out “in”"),
        ("The <sinking> took an hour.", "Pattern 5 beats pattern", "its star describes"),
        ("The ferry <sank>.", "Pattern 1 beats pattern", "because"),
        ("The <sink> was full.", "It is x because", "is a noun here"),
        (
            "She <sank> her savings into the shop.",
            "It is u because",
            "“her savings” lacks the type",
        ),
    ],
)
def test_the_reason_names_what_decided(sentence, start, reason):
    matcher = cpa.Matcher(SINK)
    (line,) = matcher.prepare([clause_of(sentence)])
    (match,) = matcher.match_prepared([line])
    said = reason_for(matcher, line, match)
    assert said.startswith(start)
    assert reason in said


@pytest.mark.parametrize(
    ("sentence", "patterns"),
    [
        (
            "She <coaxed> the boy away from the window.",
            ["[Human] coax [Human] [{away from} Anything]", "[Human] coax [Human]"],
        ),
        (
            "At last he <calmed> down.",
            ["[[Human]] calm [NO OBJ] {down | from [[Emotion]]}", "[[Human]] calm [NO OBJ]"],
        ),
        (
            "The minister <assured> reporters on Monday that the talks would go on.",
            ["[Human] assure [Human] THAT-CL", "[Human] assure [Human] ({of} Anything)"],
        ),
        (
            "The milk <spoils> and forms lumps.",
            ["[[Food | Beverage]] spoil [NO OBJ]", "[[Human]] spoil [[Human]]"],
        ),
    ],
)
def test_a_line_with_all_the_words_of_the_first_pattern_gets_it(sentence, patterns):
    clause = clause_of(sentence)
    matcher = cpa.Matcher(entry_of(clause.lemma, *patterns))
    (match,) = matcher.match_prepared(matcher.prepare([clause]))
    assert match.label == "1"
