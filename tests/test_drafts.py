from collections import Counter

import pytest
from conftest import EXAMPLE_ENTRY, example_lines, run_cpa, write, write_example_lines

import cpa
from cpa.coverage.fillers import CATCH_ALLS, Choice, widest
from cpa.coverage.revisions import widened
from cpa.patterns.notation import parse_pattern
from cpa.semantics.lexicon import SemanticLexicon

PEOPLE = (
    "She",
    "The teacher",
    "My brother",
    "They",
    "A young soldier",
    "He",
    "Our neighbour",
    "We",
)
WHEN = ("", " yesterday", " again", " that night", " at once", " twice", " last week", " today")


def sentences(*templates):
    """Eight lines from each template, whose `|` parts the alternatives for the object."""
    return [
        f"{person} {verb} {objects.split('|')[at % len(objects.split('|'))]}{when}."
        for verb, objects in templates
        for at, (person, when) in enumerate(zip(PEOPLE, WHEN, strict=True))
    ]


MENDING = ("<fixed>", "the broken tap|the old car|a leaking roof|the faulty printer|his bicycle")
COOKING = ("<fixed>", "some lunch|a hot supper|a sandwich|breakfast|a quick snack|dinner")
DATING = ("<fixed>", "a date for the wedding|a time for the meeting|the day of the trial")


def concordance(verb, lines, labels=()):
    rows = (f"{at}\t{dict(labels).get(at, '')}\t{line}\n" for at, line in enumerate(lines))
    write(f"concordances/{verb}.tsv", "id\tlabel\tsentence\n" + "".join(rows))


def template_of(draft):
    """The one that nearly all of its lines come from."""
    template, count = Counter(int(own) // 8 for own in draft.ids).most_common(1)[0]
    return template if count >= 0.8 * len(draft.ids) else None


def draft_with(found, line):
    return next(draft for draft in found.patterns if str(line) in draft.ids)


@pytest.fixture
def throw():
    return write_example_lines("concordances/throw.tsv", 0, 310, lambda line: "")


def test_lines_of_one_syntax_are_grouped_by_meaning():
    concordance("fix", sentences(MENDING, COOKING, DATING))
    found = cpa.suggest("fix")
    assert sorted(map(template_of, found.patterns)) == [0, 1, 2]
    mending, cooking = draft_with(found, 0), draft_with(found, 8)
    assert "Food" in cooking.text and "Food" not in mending.text
    assert mending.implicature.startswith("restore") and mending.implicature.endswith("(WordNet)")
    assert mending.share == pytest.approx(mending.support / 24)


@pytest.mark.parametrize(("encoder", "purity"), [("roberta-base", 0.7), ("none", 0.4)])
def test_drafts_are_sound_patterns_for_lines_that_belong_together(throw, encoder, purity):
    options = {"encoder": "none"} if encoder == "none" else {}
    found = cpa.suggest("throw", output="drafts.tsv", **options)
    labels = {line.id: line.label.partition(".")[0] for line in example_lines()}
    ids = [own for draft in found.patterns for own in draft.ids]
    counts = [Counter(labels[own] for own in draft.ids) for draft in found.patterns]
    assert len(ids) == len(set(ids)) > 150
    assert sum(max(own.values()) for own in counts) > purity * len(ids)
    assert sum(own["x"] for own in counts) < 5
    entry = cpa.read_entry("drafts.tsv", "throw")
    assert not [problem for problem in entry.problems if problem.is_error]
    assert [p.text for p in entry.patterns] == [draft.text for draft in found.patterns]
    assert CATCH_ALLS.isdisjoint(t for p in entry.patterns for s in p.slots for t in s.types)
    assert any("[phrasal verb]" in d.text and "{away}" in d.text for d in found.patterns)


def test_a_set_phrase_is_an_idiom_and_copies_count_once():
    copies = ["The cat <kicked> the velvet curtain near the open window."] * 6
    concordance(
        "kick",
        [
            *sentences(
                ("<kicked>", "the ball|a stone|the door|a tin"), ("finally <kicked>", "the bucket")
            ),
            *copies,
        ],
    )
    found = cpa.suggest("kick")
    assert draft_with(found, 8).text == "[idiom] [[Human]] kick the {bucket}"
    assert not any("curtain" in draft.text for draft in found.patterns)


@pytest.mark.parametrize(
    ("own", "drafted"),
    [
        ("[[Human]] fix [[Artifact]]", "[[Human]] fix [[Food"),
        ("[Human] fix [Artifact]", "[Human] fix [Food"),
    ],
)
def test_drafts_follow_the_entry_in_its_dialect(own, drafted):
    concordance("fix", sentences(MENDING, COOKING))
    write("entries/fix.txt", f"4. {own}\nrepairs something that is broken\n")
    (draft,) = cpa.suggest("fix", output="more.tsv").patterns
    assert draft.text.startswith(drafted)
    assert [(p.number, p.text) for p in cpa.read_entry("more.tsv", "fix").patterns] == [
        ("4", own),
        ("5", draft.text),
    ]


def test_labels_guide_the_groups():
    concordance("fix", sentences(MENDING, COOKING), [(at, "7") for at in range(16)])
    found = cpa.suggest("fix", output="drafts.tsv")
    assert [draft.support for draft in found.patterns] == [16]
    assert cpa.read_entry("drafts.tsv", "fix").numbers == ("7",)


def test_a_pattern_with_two_meanings_is_to_be_split():
    concordance("fix", sentences(MENDING, COOKING), [(at, "1") for at in range(16)])
    write("entries/fix.txt", "1. [[Human]] fix [[Physical Object]]\n")
    (split,) = cpa.suggest("fix").splits
    assert sorted(map(template_of, split.parts)) == [0, 1]


def test_patterns_that_nothing_tells_apart_are_to_be_merged():
    lines = sentences(MENDING, COOKING)
    concordance("fix", lines, [(at, "3" if at > 7 else "12"[at % 2]) for at in range(16)])
    write(
        "entries/fix.txt",
        "1. [[Human]] fix [[Artifact]]\nrepairs it\n2. [[Human]] fix [[Artifact]]\nmends it\n"
        "3. [[Human]] fix [[Food]]\nprepares a meal\n",
    )
    assert [merge.patterns for merge in cpa.suggest("fix").merges] == [("1", "2")]


@pytest.mark.parametrize(
    ("written", "direction"), [("Physical Object", "narrower"), ("Beverage", "wider")]
)
def test_a_slot_is_offered_the_type_that_its_nouns_have(written, direction):
    lines = sentences(("<baked>", "a cake|some bread|a pie|biscuits|a loaf|potatoes"))
    lines += [line.replace("<baked>", "never <baked>") for line in lines]
    concordance("bake", lines, [(at, "1") for at in range(16)])
    write("entries/bake.txt", f"1. [[Human]] bake [[{written}]]\n")
    (change,) = cpa.suggest("bake").types
    assert (change.slot, change.direction, change.types) == ("object", direction, ["Food"])
    assert "Food" in parse_pattern(change.text, "bake").slots[1].types


def test_recurring_words_are_offered_to_sets_and_named_among_exploitations():
    lines = sentences(("<stirred>", "the soup|the paint"), ("<stirred> up", "trouble|envy"))
    concordance("stir", lines, [(at, "12"[at // 8]) for at in range(16)])
    write("entries/stir.txt", "1. [[Human]] stir [[Food]]\n2. [[Human]] stir {up} {trouble}\n")
    found = cpa.suggest("stir")
    assert [(own.pattern, own.word, own.lines) for own in found.words] == [("2", "envy", 4)]
    assert [(own.pattern, own.word) for own in found.exploitations] == [("1", "paint")]


def test_the_command_shows_drafts_and_spares_the_entry(throw):
    entry = write("entries/throw.tsv", EXAMPLE_ENTRY.read_bytes())
    assert run_cpa("suggest", "throw", "-o", entry).code != 0
    assert entry.read_bytes() == EXAMPLE_ENTRY.read_bytes()
    entry.unlink()
    shown = run_cpa("suggest", "throw", "--limit", "2").out
    assert shown.startswith("throw: 2 drafts for ") and "Raise --limit" in shown


@pytest.mark.parametrize(
    ("own", "added", "wanted"),
    [
        ("[[Human]] sink [[Boat | Ship]]", "Artifact", "[[Human]] sink [[Artifact]]"),
        ("[Human] sink [boat|Animal|Ship]", "Artifact", "[Human] sink [Artifact | Animal]"),
        ("[Human] sink [Animal|Ship]", "Artifact", "[Human] sink [Artifact | Animal]"),
        ("[Human] sink [Ship = Prize]", "Artifact", "[Human] sink [Artifact | Ship = Prize]"),
        ("[Human] sink [Human]", "Physical Object", "[Human] sink [Physical Object | Human]"),
        ("[[Human]] sink [[Artifact]]", "Boat", ""),
    ],
)
def test_a_widened_slot_lists_no_type_that_another_holds(own, added, wanted):
    pattern, ontology = parse_pattern(own, "sink"), SemanticLexicon().ontology
    assert widened(pattern, pattern.slots[1], Choice((added,)), ontology) == wanted


def test_a_draft_lists_no_type_that_another_holds(throw):
    ontology = SemanticLexicon().ontology
    assert widest(["Ship", "Human", "Physical Object"], ontology) == ["Human", "Physical Object"]
    for draft in cpa.suggest("throw").patterns:
        for slot in parse_pattern(draft.text, "throw").slots:
            assert widest(slot.types, ontology) == list(slot.types), draft.text


def test_words_are_written_inside_a_type_that_they_have():
    objects = "an idea|a theory|a notion|a concept|a doctrine|a belief|a hypothesis|a principle"
    lines = sentences(("<studied>", objects), ("never <studied>", "the dog|the horse"))[:13]
    concordance("study", lines, [(at, "1") for at in range(13)])
    (draft,) = cpa.suggest("study").patterns
    options = parse_pattern(draft.text, "study").slots[1].options
    assert len(options) == 2
    assert not any(
        "dog" in own.words for own in options if own.type in ("Concept", "Abstract Entity")
    )


def test_examples_show_what_the_draft_says():
    lines = sentences(("<swept> away", "the doubts of all those who had come to the long meeting"))
    concordance(
        "sweep",
        [*lines, "The minister <swept> aside the objections."],
        [(at, "1") for at in range(9)],
    )
    (draft,) = cpa.suggest("sweep").patterns
    assert (draft.support, "{away}" in draft.text) == (9, True)
    assert all("away" in example for example in draft.examples)


def test_the_limit_leaves_no_more_lines_over():
    concordance("fix", sentences(MENDING, COOKING, DATING))
    assert cpa.suggest("fix", limit=1).left_over == cpa.suggest("fix").left_over
