import pytest
from conftest import EXAMPLE_ENTRY, clause_of, entry_of, example_lines

import cpa
from cpa import Matcher
from cpa.matching.memory import Memory
from cpa.patterns.entries import build_entry
from cpa.patterns.model import PatternText

POUR = entry_of(
    "pour",
    "[Human] pour [Liquid | Stuff] (AdvDirection)",
    "[[Human 1]] pour [[Beverage]] {for [[Human 2]]}",
    "[no object] [Human Group] pour [{into} Location] [{from} Location]",
    "[idiom] [[Human]] pour {scorn | contempt} {on [[Anything]]}",
    "[phrasal verb] [[Human]] pour {out} POSS {heart | troubles | ...}",
    "pouring *",
    "[Material] be poured",
    "exact phrase=it never rains but it pours, pour",
    "[[Human]] pour [[Self]] {into [[Garment]]}",
)
CLAIM = entry_of(
    "claim",
    "[Human] claim [THAT-CL | QUOTE]",
    "[Human] claim [TO+INF = ACTIVE]",
    "[Human] claim [Money | Privilege]",
    "[Event | Illness] claim [{life | victim}]",
    "[Human] can|might claim [{kinship}] [{with} Human]",
)


@pytest.mark.parametrize(
    ("entry", "sentence", "label", "verdict"),
    [
        (POUR, "She <poured> the water into the sink.", "1", "norm"),
        (POUR, "<Pour> it down the drain.", "1", "norm"),
        (POUR, "She <poured> some wine for her guest.", "2", "norm"),
        (POUR, "She <poured> her guest some wine.", "2", "norm"),
        (POUR, "Crowds <poured> into the city.", "3", "norm"),
        (POUR, "Critics <poured> scorn on the plan.", "4", "norm"),
        (POUR, "Scorn was <poured> upon the plan.", "4", "norm"),
        (POUR, "He <poured> out his heart.", "5", "norm"),
        (POUR, "He <poured> his trouble out.", "5", "norm"),
        (POUR, "We walked home in the <pouring> rain.", "6", "norm"),
        (POUR, "The concrete was <poured> on Monday.", "7", "norm"),
        (POUR, "It never rains but it <pours>.", "8", "norm"),
        (POUR, "She <poured> herself into the dress.", "9", "norm"),
        (POUR, "The theory <poured> water into the sink.", "1", "exploitation"),
        (POUR, "The second <pour> was smoother.", "x", "not a verb use"),
        (CLAIM, "He <claimed> that the road was closed.", "1", "norm"),
        (CLAIM, "He <claims> to know the mayor.", "2", "norm"),
        (CLAIM, "She <claimed> a refund.", "3", "norm"),
        (CLAIM, "The flood <claimed> nine lives.", "4", "norm"),
        (CLAIM, "You can <claim> kinship with the duke.", "5", "norm"),
    ],
)
def test_verdicts(entry, sentence, label, verdict):
    matcher = Matcher(entry)
    match = matcher.match(clause_of(sentence))
    assert (match.label, match.verdict) == (label, verdict)
    belief = match.probabilities
    assert max(belief, key=belief.get) == label
    assert sum(belief.values()) == pytest.approx(1)


def test_an_exploitation_names_its_slot():
    match = Matcher(POUR).match(clause_of("She <poured> her theories into the bucket."))
    assert (match.label, match.verdict) == ("1", "exploitation")
    assert [slot.name for slot in match.best.deviations] == ["object"]


def meant(verb, *rows):
    return build_entry(verb, [PatternText(str(at), *row) for at, row in enumerate(rows, 1)])


DRAW = (
    ("[[Human]] draw [[Physical Object]]", "makes a picture of [[Physical Object]] with a pencil"),
    ("[[Human]] draw [[Physical Object]]", "pulls [[Physical Object]] out or along"),
    ("[[Event]] draw [[Human Group]]", "attracts [[Human Group]]"),
)
DRAWN = [
    "The child <drew> a horse in crayon.",
    "The knight <drew> his sword.",
    "The fair <drew> a huge crowd.",
]


def test_patterns_that_differ_only_in_their_implicatures_are_told_apart():
    matcher = Matcher(meant("draw", *DRAW))
    assert [matcher.match(clause_of(sentence)).label for sentence in DRAWN] == ["1", "2", "3"]


def test_a_meaning_that_the_entry_lacks_is_not_covered():
    match = Matcher(meant("draw", DRAW[0])).match(clause_of("The trial is <drawing> to a close."))
    assert (match.label, match.verdict, match.certainty) == ("u", "no pattern", "uncovered")


@pytest.mark.parametrize("order", [(2, 1, 0), (1, 2, 0)])
def test_the_order_and_numbers_of_patterns_change_nothing(order):
    clauses = [clause_of(sentence) for sentence in DRAWN]
    first, second = (
        Matcher(meant("draw", *(DRAW[at] for at in own))).match_all(clauses)
        for own in (range(3), order)
    )
    for one, other in zip(first, second, strict=True):
        assert [one.probabilities[str(at + 1)] for at in order] == [
            other.probabilities[n] for n in "123"
        ]


def test_the_order_of_lines_changes_nothing():
    matcher, clauses = (
        Matcher(cpa.read_entry(EXAMPLE_ENTRY)),
        cpa.Parser().clauses(example_lines(120)),
    )
    forwards, backwards = matcher.match_all(clauses), matcher.match_all(clauses[::-1])[::-1]
    assert [m.confidence for m in forwards] == pytest.approx(
        [m.confidence for m in backwards], abs=1e-4
    )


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
    (case,) = Matcher(POUR).cases([clause_of(sentence)])
    types = case.readings[0].objects[0].meaning.types
    assert types.get(has, 0) > 0.5 > types.get(lacks, 0)


def test_the_users_own_nouns_win_over_the_context():
    lexicon = cpa.SemanticLexicon(nouns=[{"noun": "leaf", "type": "Document"}])
    (case,) = Matcher(POUR, lexicon).cases([clause_of("The wind <blew> the leaves away.")])
    assert (
        "Plant Part" not in (types := case.readings[0].objects[0].meaning.types)
        and types["Document"] == 1
    )


@pytest.mark.parametrize(
    ("pattern", "label"),
    [("[[Human]] cool [[Stuff]]", "x"), ("{air | water} cooled * [[Machine]]", "2")],
)
def test_a_compound_is_no_verb_use_unless_a_pattern_has_it(pattern, label):
    entry = entry_of("cool", "[[Stuff]] cool [NO OBJ]", pattern)
    assert Matcher(entry).match(clause_of("It has a water-<cooled> engine.")).label == label


@pytest.mark.parametrize(
    ("words", "verdict"), [("{violin | ...}", "norm"), ("{violin}", "exploitation")]
)
def test_only_an_open_set_admits_neighbours(words, verdict):
    assert (
        Matcher(entry_of("tune", f"[[Human]] tune {words}"))
        .match(clause_of("She <tuned> the cello."))
        .verdict
        == verdict
    )


def test_a_specific_pattern_beats_a_general_one_that_comes_first():
    entry = entry_of(
        "tune",
        "[[Human]] tune [[Anything]]",
        "[[Human]] tune [[Artifact]]",
        "[[Human]] tune [[Musical Instrument]]",
    )
    assert Matcher(entry).match(clause_of("She <tuned> the cello.")).label == "3"


def test_a_particle_and_a_preposition_are_both_needed():
    matcher = Matcher(entry_of("put", "[Human] put [{up}] [{with} Anything]"))
    verdicts = [
        matcher.match(clause_of(s)).verdict for s in ("We <put> up with the noise.", "We <put> up.")
    ]
    assert verdicts[0] == "norm" != verdicts[1]


def test_an_open_set_stands_for_the_types_of_its_words():
    matcher = Matcher(entry_of("fell", "[[Human]] fell {oak | elm | ...}"))
    fits = [
        matcher.match(clause_of(f"They <felled> the {noun}.")).best.slots[1].fit.status
        for noun in ("palm", "rumour")
    ]
    assert fits == ["fits", "outside"]


def test_an_object_where_none_is_allowed_is_a_deviation():
    matcher = Matcher(entry_of("sweep", "[[Human]] sweep [NO OBJ]"))
    assert "fails" in [
        own.fit.status for own in matcher.match(clause_of("She <swept> the floor.")).best.deviations
    ]


def test_remembered_scores_give_the_same_matches_after_any_edit():
    entry = cpa.read_entry(EXAMPLE_ENTRY)
    cases = Matcher(entry, encoder=None).cases(cpa.Parser().clauses(example_lines(120)))
    memory = Memory(reading for case in cases for reading in case.readings)
    for old, new in [("", ""), ("Physical Object", "Food"), ("{up}", "{down}"), ("{at ", "{to ")]:
        edited = entry_of("throw", *(pattern.text.replace(old, new) for pattern in entry.patterns))
        remembering, fresh = (Matcher(edited, encoder=None, memory=own) for own in (memory, None))
        assert remembering.judge(cases) == fresh.judge(cases)
