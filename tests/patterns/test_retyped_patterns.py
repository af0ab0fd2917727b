"""Patterns as people retype them."""

import pytest
from conftest import write

from cpa import format_pattern, parse_pattern, read_entry


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("phrasal [[Human]] stir [[Food]] [up]", "[phrasal verb] [[Human]] stir [[Food]] {up}"),
        ("Idiom: PV [Human] stir {trouble}", "[idiom] [phrasal verb] [[Human]] stir {trouble}"),
        ("(Passive) [Human] stir [Food] [phrasal]", "[passive] [phrasal verb] [[Human]] stir [[Food]]"),
        ("[[Human]] stir {scorn} on/over [[Food]]", "[[Human]] stir {scorn} [{on | over} Food]"),
        ("[[Human]] stir {in/into [[Food]]}", "[[Human]] stir [{in | into} Food]"),
        ("[[Human]] stir [[Food]] up/around", "[[Human]] stir [[Food]] {up | around}"),
        ("sb stir sb/sth into sth", "[[Human]] stir [[Human | Anything]] into [[Anything]]"),
        ("［［Human］］ stir ｛tea｝", "[[Human]] stir {tea}"),
        ("[[Human]] or [[Device]] stir [[Food or Liquid]]", "[[Human | Device]] stir [[Food | Liquid]]"),
        ("[[Human]] + stir + [[Food]] + into + [[Liquid]]", "[[Human]] stir [[Food]] into [[Liquid]]"),
        ("[[Human]] stir {troubled waters}.", "[[Human]] stir {troubled waters}"),
        ("[Human] stir no obj", "[[Human]] stir [NO OBJ]"),
        ("[Human] stir [Food] [adv [direction]]", "[[Human]] stir [[Food]] AdvDirection"),
        ("[Human] stir [Food] ADV-DIR", "[[Human]] stir [[Food]] AdvDirection"),
        ("[Human] stir [Food] (Adverbial: place)", "[[Human]] stir [[Food]] (AdvLocation)"),
        ("[Human] stir [Adv[Time | Manner]]", "[[Human]] stir [AdvTime | AdvManner]"),
        ("[[HUMAN]] STIR [[BODY PART]] {UP} {INTO {THE SOUP}}", "[[Human]] stir [[Body Part]] {up} {into {the soup}}"),
        ("[[human]] Stir [[gadget]] With [[device]]", "[[Human]] stir [[Gadget]] with [[Device]]"),
        ("[Human] stir [mat]", "[Human] stir {mat}"),
        ("[Human] stir [poss adj {tea}] [quote]", "[Human] stir [POSS ADJ {tea}] [QUOTE]"),
        ("[Human] stir [up, after [[Activity]]]", "[Human] stir {up} {after [[Activity]]}"),
        ("[Human] stir {in, into [[Food]]}", "[Human] stir [{in | into} Food]"),
        ("[Human] stir {the pot} {off | on} ([[Device]])", "[Human] stir {the pot} [[{off | on} Device]^[{off | on}]]"),
        ("[Human] stir [Food] {with} ([[Device]])", "[Human] stir [Food] ({with} Device)"),
        ("[Human] stir {like | similar to [[Animal]]}", "[Human] stir [{like | similar to} Animal]"),
    ],
)  # fmt: skip
def test_a_retyped_pattern_means_what_the_tidy_one_does(typed, meant):
    pattern = parse_pattern(typed)
    assert (pattern, pattern.problems) == (parse_pattern(meant), ())
    assert parse_pattern(format_pattern(pattern)) == pattern


@pytest.mark.parametrize(
    ("typed", "code", "spot"),
    [
        ("[Human] sitr [Food]", "misspelt-verb", "sitr"),
        ("[Human] stir stir [Food]", "repeated-verb", "stir [F"),
        ("stir [Human] stir [Food]", "repeated-verb", "stir [H"),
        ("[Human] mix [Food]", "no-verb", "mix"),
        ("frasal [Human] stir [Food]", "unknown-flag", "frasal"),
    ],
)
def test_a_slip_in_a_word_is_reported_and_makes_no_slot(typed, code, spot):
    pattern = parse_pattern(typed, "stir")
    (problem,) = pattern.problems
    assert pattern == parse_pattern("[Human] stir [Food]")
    assert problem.code == code
    assert typed[problem.column - 1 :].startswith(spot)


@pytest.mark.parametrize(
    ("typed", "code"),
    [("[Slang] [Human] stir", "two-subjects"), ("[Human] stir [Food] [Human] [Device]", "three-objects")],
)  # fmt: skip
def test_an_unlikely_reading_is_a_warning(typed, code):
    (problem,) = parse_pattern(typed).problems
    assert (problem.code, problem.warning) == (code, True)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("[Human] stir {passive | idiom}", ("passive", "idiom")),
        ("[Human] stir [{near|nearer|close}] ({to} Location)", ("near", "nearer", "close")),
        ("[Human] stir a stir", ("stir",)),
    ],
)
def test_words_that_only_look_like_slips(typed, words):
    pattern = parse_pattern(typed)
    assert (pattern.slots[1].words or pattern.slots[1].types, pattern.problems) == (words, ())


def test_an_entry_in_capitals_with_a_misspelt_verb():
    text = "1. [[HUMAN]] STIR [[FOOD]]\n2. [[HUMAN]] STIR {UP}\n3. [[Human]] stri [[Emotion]]\n"
    entry = read_entry(write("entry.txt", text))
    assert entry.verb == "stir"
    assert [problem.code for problem in entry.problems] == ["misspelt-verb"]


def test_a_pasted_pattern_may_be_wrapped_before_a_slot():
    text = "1 [[Human]] stir [[Food]]\ninto [[Liquid]] ({with [[Device]]})\n[[Human]] mixes it in\n"
    (pattern,) = read_entry(write("stir.txt", text)).patterns
    assert pattern.text == "[[Human]] stir [[Food]] into [[Liquid]] ({with [[Device]]})"
    assert pattern.implicature == "[[Human]] mixes it in"


@pytest.mark.parametrize(
    ("typed", "meant", "findings"),
    [
        ("[[Human]] stir [[Stuf]]", "[[Human]] stir [[Stuff]]", [("unknown-type", False)]),
        ("[[HUMAN 1]] stir [[HUMAN2]]", "[[Human 1]] stir [[Human 2]]", []),
        ("[Inst 1 = Bank] stir {inst}", "[Institution 1 = Bank] stir {inst}", [("shortened-type", True)]),
        ("[human | inst] stir [phys obj] (in [Phys. Obj. Part])", "[Human | Institution] stir [Physical Object] (in [Physical Object Part])", [("shortened-type", True)] * 2),
        ("[Human] stir [Phys. Obj.]", "[Human] stir [Physical Object]", []),
        ("[Human] sitr [Food]", "[Human] stir [Food]", [("misspelt-verb", False)]),
    ],
)  # fmt: skip
def test_a_guess_at_a_name_is_reported_and_can_be_written_out(typed, meant, findings):
    pattern = parse_pattern(typed, "stir")
    assert (pattern, pattern.text_in_full) == (parse_pattern(meant), meant)
    assert [(problem.code, problem.warning) for problem in pattern.problems] == findings
