"""What the joining and the check of drafts do with their lines and their definitions."""

from dataclasses import replace

import pytest
from made_up_lines import COOKING, MENDING, sentences, write_concordance

import cpa
from cpa.commands.matchers import match_concordance
from cpa.drafting import reading_back
from cpa.drafting.drafts import draft_groups
from cpa.drafting.joining import joined_wordings
from cpa.drafting.trial import DraftTrial
from cpa.drafting.wordings import WordingSearch
from cpa.patterns.notation import parse_pattern
from cpa.support.defaults import DEFAULT_ENCODER
from cpa.workspace.reading import read

pytestmark = pytest.mark.slow


@pytest.fixture
def sample():
    write_concordance("fix", sentences(MENDING, COOKING))
    return match_concordance(read("fix", None), cpa.Entry("fix", ()), DEFAULT_ENCODER)


def test_a_line_stays_with_its_group_or_else_joins_the_draft_that_takes_it(sample, monkeypatch):
    # The second draft takes line 7 of the first group as a norm, and line 15 as an exploitation.
    norms = [set(range(7)), set(range(7, 15))]
    chosen = {row: int(row >= 7) for row in range(16)}
    monkeypatch.setattr(DraftTrial, "read_back", lambda *_: (norms, chosen))
    search = WordingSearch(sample)
    groups = [list(range(8)), list(range(8, 15))]
    proposals = [reading_back.Proposal(search.wording_of(rows).pattern, rows) for rows in groups]
    first, second = reading_back.confirmed(sample, proposals, sample.uses)
    assert (first.rows, first.doubted) == (list(range(8)), {7})
    assert (second.rows, second.doubted) == (list(range(8, 16)), {15})


def test_a_draft_that_is_dropped_keeps_no_definition_from_the_others(sample, monkeypatch):
    rows = list(range(8))
    ((_, alone),) = draft_groups(sample, [rows], rows, None)
    sound = WordingSearch(sample).wording_of(rows)
    unsound = replace(sound, pattern=parse_pattern("[[Animal]] fix [NO OBJ] {up}", "fix"))
    monkeypatch.setattr("cpa.drafting.drafts.joined_wordings", lambda *_: [unsound, sound])
    ((_, draft),) = draft_groups(sample, [rows], rows, None)
    assert draft.implicature == alone.implicature != ""


def test_a_phrase_that_one_group_adds_to_a_phrasal_verb_becomes_optional():
    alone = ("<hung> out", "all day|a lot|for hours|after school")
    in_company = ("<hung> out", "with friends|with him|with some students|with Mary|with a poet")
    write_concordance("hang", sentences(alone, in_company))
    sample = match_concordance(read("hang", None), cpa.Entry("hang", ()), DEFAULT_ENCODER)
    (wording,) = joined_wordings(WordingSearch(sample), [list(range(8)), list(range(8, 16))])
    assert "{out} (with [[Human" in wording.pattern.text
