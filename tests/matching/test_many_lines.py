"""Matching a concordance: the reference sample, and the scores that are kept between edits."""

import json

import pytest
from conftest import EXAMPLE_ENTRY, entry_of, example_lines

import cpa
from cpa import Matcher
from cpa.matching.form.score_cache import ScoreCache
from cpa.matching.reference import Reference

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def entry():
    return cpa.read_entry(EXAMPLE_ENTRY)


@pytest.fixture(scope="module")
def clauses():
    return cpa.Parser().clauses(example_lines(120))


def test_the_order_of_lines_changes_nothing(entry, clauses):
    matcher = Matcher(entry)
    forwards = [match.confidence for match in matcher.match_all(clauses)]
    backwards = [match.confidence for match in matcher.match_all(clauses[::-1])]
    assert forwards == pytest.approx(backwards[::-1], abs=1e-4)


def test_a_stored_reference_keeps_its_names_and_gives_the_same_matches(entry, clauses):
    matcher = Matcher(entry)
    lines = matcher.prepare(clauses)
    reference = matcher.reference(lines)
    document, arrays = reference.state()
    document = json.loads(json.dumps(document))

    blocks = ["sense", "contrast", "subject", "object", "sentence", "shape"]
    assert list(document["blocks"]) == blocks
    names = {"points", "sentences", "beliefs", "cover"}
    names |= {"fact form", "fact implicature", "fact senses", "fact best"}
    assert set(arrays) == names | {f"scale {block}" for block in blocks}

    restored = Reference.restore(document, arrays)
    assert matcher.match_prepared(lines, restored) == matcher.match_prepared(lines, reference)


def test_cached_scores_give_the_same_matches_after_any_edit(entry, clauses):
    lines = Matcher(entry, encoder=None).prepare(clauses)
    cache = ScoreCache(reading for line in lines for reading in line.readings)
    for old, new in [("", ""), ("Physical Object", "Food"), ("{up}", "{down}"), ("{at ", "{to ")]:
        edited = entry_of("throw", *(pattern.text.replace(old, new) for pattern in entry.patterns))
        with_cache = Matcher(edited, encoder=None, score_cache=cache)
        without_cache = Matcher(edited, encoder=None)
        assert with_cache.match_prepared(lines) == without_cache.match_prepared(lines)


def test_a_rare_pattern_keeps_its_lines_among_those_of_a_common_one():
    matcher = cpa.Matcher(cpa.read_entry(EXAMPLE_ENTRY))
    others = [line for line in example_lines() if line.label.partition(".")[0] != "2"]
    reference = matcher.reference(matcher.prepare(cpa.Parser().clauses(others[:60])))
    aimed = [line for line in example_lines() if line.label == "2"][:12]
    matches = matcher.match_prepared(matcher.prepare(cpa.Parser().clauses(aimed)), reference)
    # Neighbours may still decide for a noun of unknown type, such as `clods`.
    clear = [match for line, match in zip(aimed, matches, strict=True) if "clods" not in line.text]
    assert [match.label for match in clear] == ["2"] * 11
