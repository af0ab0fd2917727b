"""The new patterns that `cpa.suggest` drafts."""

import re
from collections import Counter

import pytest
from conftest import EXAMPLE_ENTRY, run_cpa, write
from made_up_lines import COOKING, DATING, MENDING, TIMES, sentences, template_of, write_concordance
from small_entries import true_throw_patterns, write_unlabelled_throw_lines

import cpa
from cpa.drafting.slot_types import CATCH_ALL_TYPES, widest_types
from cpa.patterns.notation import parse_pattern
from cpa.semantics.lexicon import SemanticLexicon

pytestmark = pytest.mark.slow


def draft_with(suggestions, line_id):
    """The draft that has this line."""
    return next(draft for draft in suggestions.patterns if str(line_id) in draft.ids)


def test_lines_of_one_syntax_are_grouped_by_meaning():
    write_concordance("fix", sentences(MENDING, COOKING, DATING))
    suggestions = cpa.suggest("fix")
    assert sorted(map(template_of, suggestions.patterns)) == [0, 1, 2]
    mending, cooking = draft_with(suggestions, 0), draft_with(suggestions, 8)
    assert "Food" in cooking.text and "Food" not in mending.text
    assert mending.implicature == "[[Human]] repairs [[Artifact]] (PropBank, CC BY-SA 4.0)"
    assert mending.share == pytest.approx(mending.support / 24)


@pytest.mark.parametrize(("encoder", "purity"), [("roberta-base", 0.7), ("none", 0.4)])
def test_drafts_are_sound_patterns_for_lines_that_belong_together(encoder, purity):
    write_unlabelled_throw_lines()
    options = {"encoder": "none"} if encoder == "none" else {}
    drafts = cpa.suggest("throw", output="drafts.tsv", **options).patterns
    assert any("[phrasal verb]" in draft.text and "{away}" in draft.text for draft in drafts)

    truth = true_throw_patterns()
    ids = [line_id for draft in drafts for line_id in draft.ids]
    counts_by_draft = [Counter(truth[line_id] for line_id in draft.ids) for draft in drafts]
    assert len(ids) == len(set(ids)) > 150
    assert sum(max(counts.values()) for counts in counts_by_draft) > purity * len(ids)
    assert sum(counts["x"] for counts in counts_by_draft) < 5

    entry = cpa.read_entry("drafts.tsv", "throw")
    assert not entry.problems
    assert [pattern.text for pattern in entry.patterns] == [draft.text for draft in drafts]
    for pattern in entry.patterns:
        assert all(CATCH_ALL_TYPES.isdisjoint(slot.types) for slot in pattern.slots)


def test_a_set_phrase_is_an_idiom_and_copies_count_once():
    literal = ("<kicked>", "the ball|a stone|the door|a tin")
    idiom = ("finally <kicked>", "the bucket")
    copies = ["The cat <kicked> the velvet curtain near the open window."] * 6
    write_concordance("kick", sentences(literal, idiom) + copies)
    suggestions = cpa.suggest("kick")
    assert draft_with(suggestions, 8).text == "[idiom] [[Human]] kick the {bucket}"
    assert not any("curtain" in draft.text for draft in suggestions.patterns)


@pytest.mark.parametrize(
    ("existing", "drafted"),
    [
        ("[[Human]] fix [[Artifact]]", "[[Human]] fix [[Food"),
        ("[Human] fix [Artifact]", "[Human] fix [Food"),
    ],
)
def test_drafts_follow_the_entry_in_its_dialect(existing, drafted):
    write_concordance("fix", sentences(MENDING, COOKING))
    write("entries/fix.txt", f"4. {existing}\nrepairs something that is broken\n")
    (draft,) = cpa.suggest("fix", output="more.tsv").patterns
    assert draft.text.startswith(drafted)
    written = [
        (pattern.number, pattern.text) for pattern in cpa.read_entry("more.tsv", "fix").patterns
    ]
    assert written == [("4", existing), ("5", draft.text)]


def test_labels_guide_the_groups():
    write_concordance("fix", sentences(MENDING, COOKING), ["7"] * 16)
    suggestions = cpa.suggest("fix", output="drafts.tsv")
    assert [draft.support for draft in suggestions.patterns] == [16]
    assert cpa.read_entry("drafts.tsv", "fix").numbers == ("7",)


def test_the_command_shows_drafts_and_spares_the_entry():
    write_unlabelled_throw_lines()
    entry = write("entries/throw.tsv", EXAMPLE_ENTRY.read_bytes())
    assert run_cpa("suggest", "throw", "-o", entry).code != 0
    assert entry.read_bytes() == EXAMPLE_ENTRY.read_bytes()
    entry.unlink()
    shown = run_cpa("suggest", "throw", "--limit", "2").out
    assert shown.startswith("throw: 2 drafts for ") and "Raise --limit" in shown


def test_a_draft_lists_no_type_that_another_holds():
    write_unlabelled_throw_lines()
    ontology = SemanticLexicon().ontology
    assert widest_types(["Ship", "Human", "Physical Object"], ontology) == [
        "Human",
        "Physical Object",
    ]
    for draft in cpa.suggest("throw").patterns:
        for slot in parse_pattern(draft.text, "throw").slots:
            assert widest_types(slot.types, ontology) == list(slot.types), draft.text


def test_words_are_written_inside_a_type_that_they_have():
    objects = "an idea|a theory|a notion|a concept|a doctrine|a belief|a hypothesis|a principle"
    lines = sentences(("<studied>", objects), ("never <studied>", "the dog|the horse"))[:13]
    write_concordance("study", lines, ["1"] * 13)
    (draft,) = cpa.suggest("study").patterns
    options = parse_pattern(draft.text, "study").slots[1].options
    assert len(options) == 2
    assert not any(
        "dog" in option.words for option in options if option.type in ("Concept", "Abstract Entity")
    )


def test_examples_show_what_the_draft_says():
    lines = sentences(("<swept> away", "the doubts of all those who had come to the long meeting"))
    lines.append("The minister <swept> aside the objections.")
    write_concordance("sweep", lines, ["1"] * 9)
    (draft,) = cpa.suggest("sweep").patterns
    assert draft.support == 9 and "{away}" in draft.text
    assert all("away" in example for example in draft.examples)


def test_the_limit_leaves_no_more_lines_over():
    write_concordance("fix", sentences(MENDING, COOKING, DATING))
    assert cpa.suggest("fix", limit=1).left_over == cpa.suggest("fix").left_over


def test_read_back_as_an_entry_the_drafts_take_their_lines_and_examples_as_norms():
    write_unlabelled_throw_lines()
    drafts = cpa.suggest("throw", output="entries/throw.tsv").patterns
    lines = list(cpa.read_lines("concordances/throw.tsv"))
    matcher = cpa.Matcher(cpa.read_entry("entries/throw.tsv"))
    matches = matcher.match_all(cpa.Parser().clauses(lines))
    for number, draft in enumerate(drafts, 1):
        norms = [
            line
            for line, match in zip(lines, matches, strict=True)
            if (match.label, match.verdict) == (str(number), "norm")
        ]
        assert 5 * sum(line.id in draft.ids for line in norms) >= 4 * draft.support, draft.text
        assert draft.examples and set(draft.examples) <= {line.marked() for line in norms}

    shares = [draft.share for draft in drafts]
    assert shares == sorted(shares, reverse=True) and sum(shares) > 0.7
    implicatures = [draft.implicature for draft in drafts if draft.implicature]
    meanings = [re.sub(r"\[\[.*?\]\]|\{.*?\}", "", text) for text in implicatures]
    assert len(set(meanings)) == len(meanings) > 2


def test_active_and_passive_lines_get_one_pattern():
    things = MENDING[1].split("|") * 2
    passives = [
        f"{thing.capitalize()} was <fixed>{time}."
        for thing, time in zip(things, TIMES, strict=False)
    ]
    write_concordance("fix", sentences(MENDING) + passives)
    (draft,) = cpa.suggest("fix").patterns
    assert {"0", "8"} <= set(draft.ids) and "passive" not in draft.text


@pytest.mark.parametrize(
    "existing",
    ["[[Human | Institution]] fix [[Food = Meal]] (for [[Human 2]])", "[Human] fix [Food]"],
)
def test_a_pattern_that_the_entry_has_is_not_drafted_again(existing):
    write_concordance("fix", sentences(COOKING), ["u"] * 8)
    write("entries/fix.txt", "1. [[Human]] fix [[Vehicle]]\n")
    assert "Food" in cpa.suggest("fix").patterns[0].text
    write("entries/fix.txt", f"1. {existing}\n")
    assert not cpa.suggest("fix").patterns


def test_a_draft_never_joins_two_particles():
    lines = sentences(("<tore> off", "the label|the cover|the wrapper|the lid"))
    lines += ["The boy <tore> out the label.", "A clerk <tore> out the cover."]
    write_concordance("tear", lines)
    (draft,) = cpa.suggest("tear").patterns
    assert draft.text.endswith(" {off}") and draft.support == 8


def test_two_odd_subjects_do_not_keep_people_out_of_a_transitive_pattern():
    things = ["The twig", "A stem", "The wire", "One pipe", "The rod"]
    lines = [f"{thing} was <bent>{time}." for thing, time in zip(things, TIMES, strict=False)]
    lines += ["The curve <bends> the wire.", "A circle <bends> the rod."]
    write_concordance("bend", lines, ["1"] * 7)
    assert cpa.suggest("bend").patterns[0].text.startswith("[[Human]] bend")


def test_four_lines_get_no_definition_that_is_only_fairly_near():
    lines = ["I must <pack> before dinner.", "She <packed> quickly and quietly."]
    lines += ["Have you <packed> yet?", "He always <packs> at the last minute."]
    write_concordance("pack", lines)
    (draft,) = cpa.suggest("pack").patterns
    assert not draft.implicature


def test_the_headline_counts_no_line_that_a_search_found():
    rows = [f"{line}\t\n" for line in sentences(MENDING)]
    rows += [f"{line}\tobject: [[Food]]\n" for line in sentences(COOKING)]
    write("concordances/fix.tsv", "sentence\tfound_by\n" + "".join(rows))
    assert run_cpa("suggest", "fix").out.startswith("fix: 2 drafts for 8 of 8 verb uses.")
    write("entries/fix.txt", "1. [[Human]] fix [[Artifact]]\nrepairs something that is broken\n")
    assert run_cpa("suggest", "fix").out.startswith("fix: no pattern fits 0 of 8 verb uses.")
