import pytest
from hypothesis import given
from hypothesis import strategies as st

from cpa import CpaError, format_pattern, parse_pattern


def outline(text):
    """Each slot as `function[?]: options`, with an option's parts in a fixed order."""

    def option(o):
        words = "{" + "|".join([*o.words, *["..."] * o.open]) + "}" if o.words else ""
        parts = [
            "/".join(o.prepositions),
            *o.markers,
            o.type,
            o.index,
            words,
            o.clause,
            o.adverbial,
        ]
        return " ".join(filter(None, [*parts, o.role and f"={o.role}"]))

    pattern = parse_pattern(text)
    assert not pattern.problems
    assert parse_pattern(format_pattern(pattern)) == pattern
    return [
        f"{s.function}{'?' * s.optional}: {', '.join(map(option, s.options))}"
        for s in pattern.slots
    ]


@pytest.mark.parametrize(
    ("written", "slots"),
    [
        ("[[Food | Plant]]", ["object: Food, Plant"]),
        ("[Food|Plant]", ["object: Food, Plant"]),
        ("[[Food]^[Plant | {herb|bay leaf}]]", ["object: Food, Plant, {herb|bay leaf}"]),
        ("[[Human 2 = Guest]]", ["object: Human 2 =Guest"]),
        ("[Human 2 = Guest | Animal]", ["object: Human 2 =Guest | Animal"]),
        ("[[Human = Guest | Animal]]", ["object: Human =Guest, Animal"]),
        ("[[Human = Guest | Lodger]]", ["object: Human =Guest | Lodger"]),
        ("[[Human = Guest | Gadget = Toy]]", ["object: Human =Guest, Gadget =Toy"]),
        ("[[Device | {Route = Lane | Alley}]]", ["object: Device, Route =Lane | Alley"]),
        ("[[Food = Hot]^[Plant]]", ["object: Food =Hot, Plant"]),
        ("{bread | cake | ...}", ["object: {bread|cake|...}"]),
        ("[{... bread, cake}]", ["object: {bread|cake|...}"]),
        ("[[Food {bread | cake}]]", ["object: Food {bread|cake}"]),
        ("[[Food = Treat {cake}]]", ["object: Food {cake} =Treat"]),
        ("[Food | {bread|cake} = Stale]", ["object: Food =Stale, {bread|cake} =Stale"]),
        ("{slice of [[Food]] | [[Plant]]}", ["object: {slice of [[Food]]}, Plant"]),
        ("([[Food]])", ["object?: Food"]),
        ("(Food)", ["object?: Food"]),
        ("{into [[Container]]}", ["prepositional phrase: into Container"]),
        ("{in | into [[Container]]}", ["prepositional phrase: in/into Container"]),
        ("{into} [[Container]]", ["prepositional phrase: into Container"]),
        ("with [[Device]]", ["prepositional phrase: with Device"]),
        (
            "[{into|out of} Container | Room]",
            ["prepositional phrase: into/out of Container, into/out of Room"],
        ),
        ("({from} Surface)", ["prepositional phrase?: from Surface"]),
        ("(({into} Container)^({in}))", ["prepositional phrase?: into Container, {in}"]),
        ("[{about} ING | WH-CL]", ["prepositional phrase: about ing, about wh"]),
        ("{up} [[Food]]", ["particle: {up}", "object: Food"]),
        ("[Food] [{on|along}]", ["object: Food", "particle: {on|along}"]),
        ("({up})", ["particle?: {up}"]),
        ("[[Food]] {open}", ["object: Food", "complement: {open}"]),
        ("[Food] [ADJ]", ["object: Food", "complement: ADJ"]),
        ("{badly}", ["adverbial: {badly}"]),
        ("[[Human 2]] [[Food]]", ["indirect object: Human 2", "object: Food"]),
        ("[Adv[Direction]]", ["adverbial: Direction"]),
        ("AdvManner", ["adverbial: Manner"]),
        ("AdvTime({for} Time Period)", ["adverbial?: for Time Period"]),
        (
            "AdvDirection ({with} Device)",
            ["adverbial: Direction", "prepositional phrase?: with Device"],
        ),
        ("{that-CLAUSE}", ["clause: that"]),
        ("{that [CLAUSE]}", ["clause: that"]),
        ("to/INF [V]", ["clause: infinitive"]),
        ("[QUOTE]", ["clause: quote"]),
        ("[TO+INF = PASSIVE]", ["clause: infinitive =PASSIVE"]),
        ("[Food | THAT-CL|WH-CL|ING]", ["object: Food, that, wh, ing"]),
        ("{quote}", ["object: {quote}"]),
        ("REFLDET {hand}", ["object: REFLDET {hand}"]),
        ("[[Human]]'s {hand}", ["object: [[Human]]'s {hand}"]),
        ("[POSS a|the ADJ {path}]", ["object: POSS a|the ADJ {path}"]),
        ("[NUMBER {slices}]", ["object: NUMBER {slices}"]),
        ("[Self]", ["object: Self"]),
        (
            "[ [ Food|  Plant ] ]( { with }Device )",
            ["object: Food, Plant", "prepositional phrase?: with Device"],
        ),
    ],
)
def test_slots_after_the_verb(written, slots):
    assert outline(f"[[Human]] cut {written}") == ["subject: Human", *slots]


@pytest.mark.parametrize("form", ["be cut", "is cut *", "sliced *"])
def test_what_precedes_a_passive_form_is_its_object(form):
    assert outline(f"[Food] {form} [{{up}}]") == ["object: Food", "particle: {up}"]


@pytest.mark.parametrize(
    ("text", "written", "auxiliaries", "starred"),
    [
        ("slicing *", "slicing", (), True),
        ("[Human] can|might slice", "slice", ("can|might",), False),
    ],
)
def test_verb_forms(text, written, auxiliaries, starred):
    verb = parse_pattern(text).verb
    assert (verb.lemma, verb.written, verb.auxiliaries, verb.starred) == (
        "slice",
        written,
        auxiliaries,
        starred,
    )


def test_flags_and_notes():
    pattern = parse_pattern(
        "idiom pv [group: 1, 4] [domain=Cookery] see comment [reciprocity] [no adverbial] "
        "[passive] exact phrase=cut it, and run, [Human] cut [NO OBJ]"
    )
    assert pattern.flags == {
        "idiom",
        "phrasal verb",
        "see comment",
        "reciprocity",
        "no adverbial",
        "passive",
        "no object",
    }
    assert dict(pattern.notes) == {
        "group": "1, 4",
        "domain": "Cookery",
        "exact phrase": "cut it, and run",
    }
    assert parse_pattern(format_pattern(pattern)) == pattern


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


def joined(items, separator, most=3):
    return st.lists(items, min_size=1, max_size=most, unique=True).map(separator.join)


def shaped(templates, *parts):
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
    shaped(["%s", "[%s]", "REFLDET %s"], SETS),
)
PREPOSITIONS = joined(st.sampled_from(["into", "with", "out of", "from"]), " | ")
TAILS = st.one_of(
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
PATTERNS = shaped(
    ["%s %s %s %s %s"],
    st.sampled_from(["", "[idiom]", "pv [passive]", "[domain=Sport] see comment"]),
    NOMINALS,
    st.sampled_from(["cut", "can|might cut", "cutting *"]),
    st.one_of(NOMINALS, shaped(["(%s)"], NOMINALS), st.just("[NO OBJ]")),
    st.lists(TAILS, max_size=3).map(" ".join),
)


@given(PATTERNS)
def test_formatting_and_parsing_again_gives_an_equal_pattern(text):
    pattern = parse_pattern(text, "cut")
    assert not pattern.problems
    again = parse_pattern(format_pattern(pattern), "cut")
    assert again == pattern
    assert not again.problems


@given(PATTERNS, st.data())
def test_losing_any_one_bracket_is_reported_and_keeps_the_verb_and_the_types(text, data):
    at = data.draw(st.sampled_from([at for at, mark in enumerate(text) if mark in "[](){}"]))
    whole, slipped = (parse_pattern(t, "cut") for t in (text, f"{text[:at]} {text[at + 1 :]}"))
    assert slipped.problems
    assert slipped.verb == whole.verb
    assert slipped.slots


@given(
    st.lists(
        st.sampled_from(
            [*"[](){}|^=,*.", "cut", "Human", "into", "the", "'s", "AdvTime", "1", "[idiom]"]
        ),
        max_size=25,
    )
)
def test_no_jumble_raises(pieces):
    assert parse_pattern(" ".join(pieces), "cut").verb.lemma == "cut"
