"""What holds for any pattern, tried on generated ones."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cpa import format_pattern, parse_pattern

pytestmark = pytest.mark.slow


def joined(items, separator, most=3):
    """A strategy for a few different items with a separator between them."""
    return st.lists(items, min_size=1, max_size=most, unique=True).map(separator.join)


def shaped(templates, *parts):
    """A strategy for one of the templates, filled with a value from each of the parts."""
    return st.builds(
        lambda template, *values: template % values, st.sampled_from(templates), *parts
    )


TYPES = st.sampled_from(["Human 1", "Animal", "Body Part", "State of Affairs", "Gadget"])
SETS = shaped(
    ["{%s}", "{%s | ...}"], joined(st.sampled_from(["cake", "bay leaf", "eyes", "onion"]), " | ")
)
NOMINALS = st.one_of(
    shaped(
        ["[[%s]]", "[%s]", "[%s = Guest]", "[[%s = Old | New]]", "POSS [%s]"], joined(TYPES, " | ")
    ),
    shaped(["[[%s %s]]", "[%s | %s]", "[[%s]^[the MOD %s]]", "[%s | %s = Stale]"], TYPES, SETS),
    shaped(["%s", "[%s]", "REFLDET %s", "[(POSS) %s]", "[a (ADJ) %s]", "(the) %s"], SETS),
    shaped(["[[%s = Plural]]", "[[Plural %s]]", "[[%s]] and [[Animal]]"], st.just("Human")),
    st.sampled_from(["{the past}", "[POSS {back}]", "{a round trip}", "{each other}", "[NP]"]),
)
PREPOSITIONS = joined(st.sampled_from(["into", "with", "out of", "from"]), " | ")
WH_WORDS = joined(st.sampled_from(["what", "how", "whether", "if"]), " | ")
VERBS = joined(st.sampled_from(["find", "see", "know"]), " | ")
CLAUSES = st.one_of(
    shaped(["{%s [CLAUSE]}", "[{%s} WH-CL]", "[{%s} TO+INF]"], WH_WORDS),
    shaped(["{to %s}", "[TO+INF {%s}]", "[ING {%s}]", "[INF {%s | ...}]"], VERBS),
    shaped(["{for [[%s]] to/INF [V]}"], joined(TYPES, " | ")),
    st.sampled_from(
        ["{as if [CLAUSE]}", "{V-ed}", "[WH+INF]", "{to be [ADJ]}", "[TO+INF = passive]"]
    ),
)
TAILS = st.one_of(
    shaped(["%s", "(%s)", "not %s", "(NEG) %s", "[(not) %s]", "[%s ^ [QUOTE]]"], CLAUSES),
    shaped(
        ["{%s %s}", "(%s %s)", "[{%s} %s]", "({%s} %s)", "AdvDirection({%s} %s)"],
        PREPOSITIONS,
        NOMINALS,
    ),
    st.sampled_from(
        [
            "{up}",
            "({off})",
            "AdvTime",
            "([Adv[Direction]])",
            "[THAT-CL|QUOTE]",
            "[TO+INF]",
            "[{clean|ADJ}]",
        ]
    ),
)
PLAIN_VERBS = ["cut", "can|might cut", "cutting *"]
BRACKETED_VERBS = ["(NEG) cut", "{can | could} (not) cut", "[MODAL] cut", "(be) cut"]


def patterns(verbs):
    """A strategy for whole patterns that have one of these verb groups."""
    flags = [
        "",
        "[idiom]",
        "pv [passive]",
        "[domain=Sport] see comment",
        "[usually passive]",
        "[imperative]",
    ]
    return shaped(
        ["%s %s %s %s %s"],
        st.sampled_from(flags),
        NOMINALS,
        st.sampled_from(verbs),
        st.one_of(NOMINALS, shaped(["(%s)"], NOMINALS), st.just("[NO OBJ]")),
        st.lists(TAILS, max_size=3).map(" ".join),
    )


@given(patterns(PLAIN_VERBS + BRACKETED_VERBS))
def test_formatting_and_parsing_again_gives_an_equal_pattern(text):
    pattern = parse_pattern(text, "cut")
    assert not pattern.problems
    again = parse_pattern(format_pattern(pattern), "cut")
    assert again == pattern
    assert not again.problems


@given(patterns(PLAIN_VERBS), st.data())
def test_losing_any_one_bracket_is_reported_and_keeps_the_verb_and_the_types(text, data):
    brackets = [offset for offset, sign in enumerate(text) if sign in "[](){}"]
    lost = data.draw(st.sampled_from(brackets))
    whole = parse_pattern(text, "cut")
    slipped = parse_pattern(f"{text[:lost]} {text[lost + 1 :]}", "cut")
    assert slipped.problems
    assert slipped.verb == whole.verb
    assert slipped.slots


NOTATION = ["TO+INF", "THAT-CL", "to/INF", "[V]", "V-ing", "POSS", "NEG", "PP", "AdvTime"]
WORDS = [
    "cut",
    "Human",
    "into",
    "the",
    "'s",
    "1",
    "[idiom]",
    "to",
    "be",
    "for",
    "not",
    "and",
    "how",
]


@given(st.lists(st.sampled_from([*"[](){}|^=,*.", *WORDS, *NOTATION]), max_size=25))
def test_no_jumble_raises(pieces):
    assert parse_pattern(" ".join(pieces), "cut").verb.lemma == "cut"


@given(st.lists(st.sampled_from(["cake", "[[Food]]", "|", *WORDS, *NOTATION]), max_size=6))
def test_notation_never_becomes_a_word_in_silence(pieces):
    pattern = parse_pattern("[[Human]] cut {" + " ".join(pieces) + "}", "cut")
    items = " ".join(item for slot in pattern.slots for item in (*slot.words, *slot.types))
    assert pattern.problems or not any(name in items for name in NOTATION)
