"""Matching a concordance: the reference sample, and the scores that are kept between edits."""

import json
import pickle
from dataclasses import replace

import pytest
from conftest import EXAMPLE_ENTRY, entry_of, example_lines

import cpa
from cpa import Matcher
from cpa.drafting import wordings
from cpa.drafting.trial import DraftTrial
from cpa.good_examples import selection
from cpa.matched_sample import MatchedSample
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


def sample_of(entry, clauses):
    matcher = Matcher(entry)
    lines = [replace(line, label="") for line in example_lines(len(clauses))]
    return MatchedSample.of(matcher, lines, matcher.prepare(clauses))


def test_lines_together_match_as_each_does_among_the_reference(entry, clauses, monkeypatch):
    monkeypatch.setattr("cpa.matching.together.BATCH", 25)
    matcher = Matcher(entry)
    lines = matcher.prepare(clauses)
    among = lines[1::2]
    expected = matcher.match_prepared(lines, matcher.reference(among))
    for match, other in zip(matcher.match_together(lines, among), expected, strict=True):
        assert (match.verdict, match.best.slots) == (other.verdict, other.best.slots)
        assert match.probabilities == pytest.approx(other.probabilities, abs=1e-4)


@pytest.mark.parametrize("patterns_kept", [0, 10])
def test_each_set_of_drafts_reads_back_as_if_it_were_in_the_entry(entry, clauses, patterns_kept):
    kept, drafts = entry.patterns[:patterns_kept], entry.patterns[patterns_kept:]
    rows = range(0, len(clauses), 2)
    trial = DraftTrial(sample_of(cpa.Entry("throw", kept), clauses), rows)
    reworded = replace(drafts[0], implicature="gives a party")
    for tried in (drafts[::2], drafts, (reworded, *drafts[3:])):
        matches = Matcher(cpa.Entry("throw", (*kept, *tried))).match_all(clauses)
        places = {draft.number: place for place, draft in enumerate(tried)}
        norms, chosen = trial.read_back(tried)
        assert chosen == {
            row: places[matches[row].label] for row in rows if matches[row].label in places
        }
        assert (
            set().union(*norms)
            == {row for row in chosen if matches[row].verdict == "norm"}
            != set()
        )


def test_no_example_that_could_win_is_passed_over(entry, clauses, monkeypatch):
    sample = sample_of(entry, clauses)
    chosen = selection.best_examples(sample, sample.uses, 2)
    monkeypatch.setattr(selection, "least_penalty", lambda _: -100.0)
    assert selection.best_examples(sample, sample.uses, 2) == chosen


def test_no_wording_that_could_win_is_passed_over(entry, clauses, monkeypatch):
    sample = sample_of(entry, clauses)
    groups = sample.pair_scores.groups(sample.uses)
    chosen = list(map(wordings.WordingSearch(sample).wording_of, groups))

    def best_of_all(search, outlines, rows, others):
        worth = search._tried(outlines, rows, others)
        return outlines[worth.index(max(worth))]

    monkeypatch.setattr(wordings.WordingSearch, "_best_of", best_of_all)
    assert list(map(wordings.WordingSearch(sample).wording_of, groups)) == chosen != []


def test_a_sample_can_be_sent_to_another_process(entry, clauses):
    sample = sample_of(cpa.Entry("throw", entry.patterns[:10]), clauses)
    copy = pickle.loads(pickle.dumps(sample))
    found = [DraftTrial(each, each.uses).read_back(entry.patterns[10:]) for each in (sample, copy)]
    assert found[0] == found[1]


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
