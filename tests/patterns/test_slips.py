"""Slips in the notation, which are reported and do not cost the pattern."""

import pytest

from cpa import CpaError, parse_pattern


@pytest.mark.parametrize(
    ("slipped", "meant", "code", "spot"),
    [
        ("[Human || Animal] cut [Food]", "[Human | Animal] cut [Food]", "doubled-separator", "| A"),
        ("[Human] cut [Food |]", "[Human] cut [Food]", "doubled-separator", "|]"),
        ("[Human] cut [Food] {}", "[Human] cut [Food]", "empty-brackets", "{}"),
        ("[[Human] cut [[Food]]", "[[Human]] cut [[Food]]", "missing-bracket", "[[Human"),
        ("[Human cut [Food]", "[Human] cut [Food]", "missing-bracket", "[Human"),
        ("[[Human]] cut [[Food] {up}", "[[Human]] cut [[Food]] {up}", "missing-bracket", "[[Food"),
        ("[Human] cut [Food [{up}]", "[Human] cut [Food] [{up}]", "missing-bracket", "[Food"),
        (
            "[Human] cut ({with} {knife|axe)",
            "[Human] cut ({with} {knife|axe})",
            "missing-bracket",
            "{knife",
        ),
        (
            "[Human] cut {into [[Food]] (with [[Device]])",
            "[Human] cut {into [[Food]]} (with [[Device]])",
            "missing-bracket",
            "{into",
        ),
        (
            "[idiom [Human] cut {corners}",
            "[idiom] [Human] cut {corners}",
            "missing-bracket",
            "[idiom",
        ),
        ("[[Human]]] cut [Food]", "[[Human]] cut [Food]", "surplus-bracket", "] cut"),
        ("Human]] cut [Food]", "[[Human]] cut [Food]", "surplus-bracket", "]] cut"),
        ("[Human] cut ({from}} Food)", "[Human] cut ({from} Food)", "surplus-bracket", "} Food"),
        ("[Human] cut [Food] @", "[Human] cut [Food]", "stray-character", "@"),
    ],
)
def test_a_slip_is_reported_and_the_pattern_is_kept(slipped, meant, code, spot):
    pattern = parse_pattern(slipped)
    assert pattern == parse_pattern(meant)
    (problem,) = pattern.problems
    assert problem.code == code
    assert slipped[problem.column - 1 :].startswith(spot)


@pytest.mark.parametrize(
    ("written", "code", "spot"),
    [
        ("[Food] *", "stray-character", "*"),
        ("[A]", "unread-notation", "A]"),
        ("[Food] PP", "unread-notation", "PP"),
        ("[Food] [NEG]", "unread-notation", "NEG"),
        ("[Food TO+INF]", "unread-notation", "TO+INF"),
        ("{[[Food]] [V-ing]}", "unread-notation", "[V-ing"),
        ("[Food = Treat | THAT-CL]", "unread-notation", "THAT-CL"),
        ("[[Anything = NOT Food]]", "unread-notation", "NOT"),
        ("{a (big) slice}", "unread-notation", "(big"),
        ("{XCOMP}", "unread-notation", "XCOMP"),
        ("{[[Food]] into bits}", "unread-notation", "[[Food"),
        ("{to make ends meet}", "partly-read", "ends"),
        ("[[Plural Food = Treat]]", "partly-read", "Plural"),
        ("[Adv[purpose]]", "unknown-adverbial", "[Adv"),
        ("[never passive]", "unknown-flag", "[never"),
    ],
)
def test_notation_that_can_have_no_effect_is_reported(written, code, spot):
    text = f"[Human] cut {written}"
    (problem,) = parse_pattern(text).problems
    assert problem.code == code
    assert text[problem.column - 1 :].startswith(spot)


def test_a_preposition_with_nothing_after_it_is_a_slip():
    pattern = parse_pattern("[Human] cut [Food] [{with} ]")
    assert [problem.code for problem in pattern.problems] == ["bare-preposition"]
    assert pattern.slots[-1].prepositions == ("with",)


@pytest.mark.parametrize(
    "text", ["[Human] cut " + "(" * 30, "[Human] cut {" + "bread | " * 900 + "}"]
)
def test_oversized_patterns_are_refused(text):
    with pytest.raises(CpaError, match=r"nested|longer"):
        parse_pattern(text)
