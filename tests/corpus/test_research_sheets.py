"""Sheets whose columns name each row's verb, or give its target's position or form."""

import pytest
from conftest import write
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from layouts import delimited

import cpa
from cpa import CpaError, ReadOptions, read_lines

TWICE = "A bend came, so they bend the rod."


def read(rows, verb="bend", name="sheet.csv", **options):
    lines = read_lines(write(name, delimited(rows)), verb, ReadOptions(**options))
    return [(line.label, line.marked()) for line in lines]


def of_verbs(bend, fold, name="verb"):
    return [
        (name, "sentence", "label"),
        (fold, "They fold the map and bend it.", "7"),
        (bend, "She bent the wire.", "1"),
        (fold, "He folded the sheets.", "8"),
    ]


@pytest.mark.parametrize("name", ["verb", "Lemma", "target_word", "lexelt", "term"])
@pytest.mark.parametrize("shape", ["{}", "{}_vb", "{}.v", "{}-v", "{}.01", "to {}", "{} over"])
def test_a_column_of_lemmas_selects_the_rows(name, shape):
    rows = of_verbs(shape.format("bend"), shape.format("fold"), name)
    assert read(rows) == [("1", "She <bent> the wire.")]


@pytest.mark.parametrize(("column", "cell"), [("word", "bent"), ("verb_idx", "5")])
def test_a_bold_sentence_does_not_overrule_the_column_that_names_its_target(column, cell):
    rows = [("sentence", column), ("<b>A bend came , they bent it .</b>", cell)]
    assert read(rows) == [("", "A bend came, they <bent> it.")]


def test_the_verbs_rows_may_come_after_many_others():
    header, other, wanted, _ = of_verbs("bend", "fold")
    assert read([header, *[(other[0], "We fold it.", "2")] * 500, wanted]) == [
        ("1", "She <bent> the wire.")
    ]


def test_with_no_verb_the_verbs_are_named_and_the_advice_works():
    rows = of_verbs("bend", "fold")
    with pytest.raises(CpaError, match=r"fold \(2\), bend \(1\). Name one with --verb"):
        read(rows, None)
    with pytest.raises(CpaError, match=r"no row is for 'stir'.*fold \(2\), bend \(1\)"):
        read(rows, "stir")
    assert len(read(rows, "fold")) == 2
    assert read(rows, None, "bend.csv") == [("1", "She <bent> the wire.")]


def test_marked_lines_of_many_verbs_are_all_read_unless_one_is_named(caplog):
    rows = [("verb", "left", "node", "right"), ("bend", "I", "bent", "it."), ("fold", "I", "fold", "it.")]  # fmt: skip
    assert read(rows, "fold") == [("", "I <fold> it.")]
    assert cpa.convert("sheet.csv", "out.tsv") == 2
    assert "several verbs: bend (1), fold (1)" in caplog.text


def test_a_lemma_is_not_taken_for_another_verbs_form_nor_a_noun_for_the_verb():
    rows = [
        ("lemma", "sentence"),
        ("found", "They found a school each year."),
        ("find_nn", "What a find it was."),
        ("find", "We found the key."),
    ]
    assert read(rows, "find") == [("", "We <found> the key.")]


def test_a_verb_may_be_named_once_for_a_group_of_rows():
    rows = [*of_verbs("bend", "fold"), ("", "I fold and bend it.", "7"), ("", "I bend it.", "2")]
    assert read(rows) == [("1", "She <bent> the wire."), ("2", "I <bend> it.")]


def test_the_columns_can_be_given_by_number():
    rows = [("fold", "1-4", "They fold and bend it."), ("bend", "5-0", TWICE)]
    found = read(rows, columns={"verb": "1", "position": "2", "sentence": "3"})
    assert found == [("", "A bend came, so they <bend> the rod.")]


def test_a_column_about_another_word_selects_nothing():
    rows = [("verb", "sentence"), ("carry", "I helped carry it."), ("cook", "We help cook lunch.")]
    assert read(rows, "help") == [("", "I <helped> carry it."), ("", "We <help> cook lunch.")]


@pytest.mark.parametrize(
    ("name", "cell"),
    [("verb_idx", 5), ("w_index", 6), ("position", "5.0"), ("offset", "2.1E+01"), ("start", 21), ("offsets", "[21, 25]"),
     ("indexes_target_token", "21:25"), ("token_id", 7)],
)  # fmt: skip
def test_a_position_picks_the_target_however_it_is_counted(name, cell):
    rows = [("sentence_idx", "sentence", name), (1, TWICE, cell)]
    assert read(rows) == [("", "A bend came, so they <bend> the rod.")]


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    lefts=st.lists(
        st.lists(st.sampled_from(["a bend", "café", "😀", "we"]), max_size=4), min_size=3
    ),
    count=st.sampled_from([len, lambda left: len(left.split()), lambda left: len(left.encode())]),
    first=st.sampled_from([0, 1]),
)
def test_any_way_of_counting_finds_the_targets(lefts, count, first):
    lefts = [" ".join(["Then", *words, "they "]) for words in lefts]
    rows = [(f"{left}bend it and bend it.", count(left) + first) for left in lefts]
    found = read([("sentence", "target_index"), *rows])
    assert found == [("", f"{left}<bend> it and bend it.") for left in lefts]


def test_a_position_is_checked_against_the_text(caplog):
    good = [("sentence", "verb_idx", "label"), *[("We bend it.", 1, "1")] * 3]
    assert read([*good, ("Now I bend it.", 0, "2")])[-1] == ("2", "Now I <bend> it.")
    assert "`verb_idx` does not point at the verb (line 5)" in caplog.text
    with pytest.raises(CpaError, match=r"line 5: `verb_idx` points at none.*angle brackets"):
        read([*good, (TWICE, 3, "2")])
    marked = "A bend came, so they <bend> the rod."
    assert read([*good, (marked, 3, "2")])[-1] == ("2", marked)


def test_a_position_counts_for_more_than_non_breaking_spaces():
    rows = [("sentence", "verb_idx"), (TWICE.replace(" ", "\xa0"), 5)]
    assert read(rows) == [("", "A bend came, so they <bend> the rod.")]


@pytest.mark.parametrize("end", ["", ","])
@pytest.mark.parametrize("title", ["", "Lines, by Ann\n"])
def test_a_sheet_of_one_column(title, end):
    path = write("a.csv", f'{title}sentence{end}\nI bend it.{end}\n"Now, bend it."{end}\n')
    assert [line.text for line in read_lines(path, "bend")] == ["I bend it.", "Now, bend it."]


def test_a_form_picks_the_target_and_is_checked():
    rows = [("word", "sentence", "label"), *[("bent", "At the bend he bent down.", "1")] * 2]
    assert read(rows) == [("1", "At the bend he <bent> down.")] * 2
    with pytest.raises(CpaError, match="line 4: the row's target is 'bends', which is not in"):
        read([*rows, ("bends", "We bent it at the bend.", "2")])


def test_a_sheet_with_a_row_for_every_word_gives_the_verbs_rows():
    words = ["They", "bend", "old", "rods", "."]
    rows = [(" ".join(words), at, at + 1) for at in range(5)]
    assert read([("sentence", "w_index", "label"), *rows]) == [("2", "They <bend> old rods.")]


def test_a_target_in_a_tag_of_its_own():
    rows = [("sentence",), ("At the <i>bend</i> he <target>bent</target> down.",)]
    assert read(rows) == [("", "At the bend he <bent> down.")]


PROSE = [
    ("It was cold, and late", "She bent the wire round the post", "Then she left"),
    ("Nobody came", "He bends the rules, as we all do", "It is a pity"),
    ("The wind rose", "All the old trees bend in a storm", "They never break"),
]
SENTENCES = [("", "She <bent> the wire round the post"), ("", "He <bends> the rules, as we all do"), ("", "All the old trees <bend> in a storm")]  # fmt: skip


@pytest.mark.parametrize(
    "header",
    [("before", "target", "after"), ("previous", "target", "next"), ("left", "sentence", "right")],
)
def test_sentences_before_and_after_are_not_run_together(header):
    assert read([header, *PROSE]) == SENTENCES


@pytest.mark.parametrize("header", [[], [("one", "two", "three")]])
@pytest.mark.parametrize(("start", "end"), [("", ""), ("", "."), (" ", ".")])
def test_unnamed_columns_of_prose_are_refused_with_advice_that_works(header, start, end):
    rows = [*header, *([start + cell + end for cell in row] for row in PROSE)]
    with pytest.raises(CpaError, match="--column sentence="):
        read(rows)
    assert read(rows, columns={"sentence": "2"}) == [("", text + end) for _, text in SENTENCES]


def test_two_sentences_with_their_verb_between_them_are_no_concordance():
    with pytest.raises(CpaError, match="--column sentence="):
        read([(f"{first}.", "bend", f"{second}.") for _, first, second in PROSE])


@pytest.mark.parametrize(("ids", "read_as"), [("12.0 13.0", "12 13"), ("3.0 3.1", "3.0 3.1")])
def test_ids_that_pandas_has_given_decimals(ids, read_as):
    path = write("a.csv", delimited([("id", "text"), *((n, "I bend it.") for n in ids.split())]))
    assert [line.id for line in read_lines(path, "bend")] == read_as.split()
