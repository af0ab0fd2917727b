"""What well-formed patterns mean, in both dialects."""

import pytest

from cpa import format_pattern, parse_pattern


def option_outline(option):
    """The parts that an option has, in a fixed order."""
    parts = ["/".join(option.prepositions), *option.markers, option.type, option.index]
    if option.words:
        words = [*option.words, "..."] if option.open else option.words
        parts.append("{" + "|".join(words) + "}")
    parts += [option.clause, option.adverbial]
    if option.role:
        parts.append(f"={option.role}")
    return " ".join(part for part in parts if part)


def slot_outline(slot):
    """A slot as `function: options`, with a `?` after the function if it is optional."""
    function = f"{slot.function}?" if slot.optional else slot.function
    return f"{function}: {', '.join(map(option_outline, slot.options))}"


def outline(text):
    """The outline of each slot of a pattern, which must have no slips and survive formatting."""
    pattern = parse_pattern(text)
    assert not pattern.problems
    assert parse_pattern(format_pattern(pattern)) == pattern
    return [slot_outline(slot) for slot in pattern.slots]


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
        ("{(not) to/INF [V]}", ["clause: (NEG) infinitive"]),
        ("(NEG) TO+INF", ["clause: (NEG) infinitive"]),
        ("not to/INF [V]", ["clause: NEG infinitive"]),
        ("{for not [V-ing]}", ["prepositional phrase: for NEG ing"]),
        ("{as if | as though CLAUSE}", ["clause: as-if"]),
        ("{whether | if [CLAUSE]}", ["clause: {whether|if} wh"]),
        ("[WH-CL | how-CLAUSE]", ["clause: wh, {how} wh"]),
        ("[{what|how} TO+INF]", ["clause: {what|how} wh-infinitive"]),
        ("[{what|how|...} TO+INF]", ["clause: wh-infinitive"]),
        ("{wh- to/INF [V]}", ["clause: wh-infinitive"]),
        ("{for [[Human 2]] to/INF [V]}", ["clause: Human 2 for"]),
        ("{(for [[Human]]) to/INF [V]}", ["clause: Human for, infinitive"]),
        ("{to find | to see}", ["clause: {find|see} infinitive"]),
        ("{to pieces | to bed}", ["prepositional phrase: to {pieces|bed}"]),
        ("{to be [ADJ]}", ["clause: {be} infinitive"]),
        ("(to be) [ADJ]", ["clause: {be} infinitive, ADJ"]),
        ("{to be V-ed}", ["clause: infinitive =PASSIVE"]),
        ("[TO+INF = passive]", ["clause: infinitive =passive"]),
        ("[ING {fishing}]", ["clause: {fish} ing"]),
        ("[[Food]] {V-ed}", ["object: Food", "clause: participle"]),
        ("[{about} Food | THAT-CL]", ["prepositional phrase: about Food, that"]),
        ("(for) [[Food]]", ["prepositional phrase: for Food, Food"]),
        (
            "{from [[Food]] to [[Plant]]}",
            ["prepositional phrase: from Food", "prepositional phrase: to Plant"],
        ),
        ("{the past}", ["object: the {past}"]),
        ("[POSS {back}]", ["object: POSS {back}"]),
        ("{a round trip}", ["object: a {round trip}"]),
        ("[a (ADJ) {path}]", ["object: a (ADJ) {path}"]),
        ("(POSS) {hand}", ["object: (POSS) {hand}"]),
        ("{[N]}", ["object: Anything"]),
        ("{each other}", ["object: {each other}"]),
        ("[[Food 1]] and [[Food 2]]", ["object: Food =Plural"]),
        ("[[Plural Food]]", ["object: Food =Plural"]),
        ("{(up)}", ["particle?: {up}"]),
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


@pytest.mark.parametrize("form", ["be cut", "(be) cut", "is cut *", "sliced *"])
def test_what_precedes_a_passive_form_is_its_object(form):
    assert outline(f"[Food] {form} [{{up}}]") == ["object: Food", "particle: {up}"]


@pytest.mark.parametrize(
    ("text", "written", "auxiliaries", "starred"),
    [
        ("slicing *", "slicing", (), True),
        ("[Human] can|might slice", "slice", ("can|might",), False),
        ("[Human] {can | could} (not) slice", "slice", ("can|could", "(not)"), False),
        ("[Human] (can|could) [NEG] slice", "slice", ("(can|could)", "NEG"), False),
        ("[Human] [MODAL] slice", "slice", ("MOD",), False),
        ("{will} slice", "slice", (), False),
        ("[Food] sliced {up} *", "sliced", (), True),
    ],
)
def test_verb_forms(text, written, auxiliaries, starred):
    verb = parse_pattern(text).verb
    assert verb.lemma == "slice"
    assert (verb.written, verb.auxiliaries, verb.starred) == (written, auxiliaries, starred)


@pytest.mark.parametrize("subject", ["[[Human 1]] and [[Human 2]]", "[[Plural Human]]"])
def test_a_plural_subject_is_one_slot(subject):
    assert outline(f"{subject} meet") == ["subject: Human =Plural"]


@pytest.mark.parametrize(
    ("written", "flag"), [("[usually passive]", "passive"), ("[imperative]", "imperative")]
)
def test_flags_of_voice_and_mood(written, flag):
    pattern = parse_pattern(f"{written} cut [[Food]]")
    assert (pattern.flags, len(pattern.slots), pattern.problems) == ({flag}, 1, ())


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
