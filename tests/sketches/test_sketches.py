"""What a sketch counts, how it scores and groups, and how it is shown."""

import math
import random
from dataclasses import replace
from pathlib import Path

import pytest
from conftest import give, line_of, rows_of, run_cpa, write
from lxml import html
from wordfreq import get_frequency_dict

import cpa
from cpa import CpaError
from cpa.corpus.corpora import Corpus
from cpa.reports.json_data import json_data
from cpa.reports.sketch import excerpt, sketch_report
from cpa.reports.sketch_pages import sketch_page
from cpa.semantics.words.verbs import verb_forms
from cpa.sketches.building import sketch_of
from cpa.support.cache import installation_key
from cpa.syntax.parser import Parser

pytestmark = pytest.mark.slow

FAST = "en_core_web_md"
SENTENCES = [
    "The farmer <paid> the bill.",
    "The bills were <paid> by a teacher.",
    "I saw the bill that the farmer <paid>.",
    "She <pays> attention to the teacher.",
    "Our doctor quickly <paid> off the loan.",
    "They <paid> Smith for the car.",
    "He sighed and <paid> the fine.",
    "The <pay> is low.",
]
OTHER_TEXT = "The farmer signed the bill. The doctor signed a letter. We signed the letter today."
ENTRY = """1. [[Human]] pay {bill | fine | fee}
   [[Human]] hands over money
   Note: ask Zebedee
2. [[Human]] pay {attention} {to [[Anything]]}
"""


def unmarked(sentence):
    return sentence.replace("<", "").replace(">", "")


@pytest.fixture
def corpus():
    return [write("private-name.txt", "\n\n".join([*map(unmarked, SENTENCES), OTHER_TEXT]))]


@pytest.fixture
def concordance():
    rows = "".join(f"s{number}\t{sentence}\n" for number, sentence in enumerate(SENTENCES))
    write("concordances/pay.tsv", "id\tsentence\n" + rows)


def counts(sketch, relation):
    return {collocate.lemma: collocate.count for collocate in sketch.collocates(relation)}


def named(collocates, lemma):
    (collocate,) = [each for each in collocates if each.lemma == lemma]
    return collocate


def sketch_of_lines(lines, **options):
    return sketch_of("pay", lines, Parser(FAST).clauses(lines), **options)


def test_passives_and_relatives_count_under_their_deep_roles(corpus):
    sketch = cpa.sketch("pay", corpus)
    assert (sketch.uses, sketch.hits, sketch.is_sampled, sketch.passive) == (7, 8, False, 1 / 7)
    assert counts(sketch, "object") == {"bill": 3, "attention": 1, "loan": 1, "fine": 1}
    assert counts(sketch, "subject") == {"farmer": 2, "teacher": 1, "doctor": 1}
    assert counts(sketch, "particle") == {"off": 1}
    assert counts(sketch, "to") == {"teacher": 1} and counts(sketch, "for") == {"car": 1}
    assert counts(sketch, "adverb") == {"quickly": 1}
    assert counts(sketch, "coordinated verb") == {"sigh": 1}
    assert [(form.name, form.count) for form in sketch.forms] == [("paid", 6), ("pays", 1)]
    assert sketch.frames[0].description == "NP"
    assert named(sketch.collocates("subject"), "farmer").type == "Human"


def test_names_and_pronouns_are_kept_apart(corpus):
    subject, direct_object = cpa.sketch("pay", corpus).relations[:2]
    assert [other.lemma for other in subject.others] == ["he", "she", "they"]
    assert [other.lemma for other in direct_object.others] == ["(name)"]
    assert direct_object.count == 7


def test_a_capital_in_mid_sentence_shows_a_name_that_the_tagger_missed():
    line = line_of("Slates <paid> Slate.")
    (clause,) = Parser(FAST).clauses([line])
    nouns = [
        cpa.Phrase("Slates", "slate", "NNS", (0, 6)),
        cpa.Phrase("Slate", "slate", "NN", (12, 17)),
    ]
    sketch = sketch_of("pay", [line], [replace(clause, subjects=nouns[:1], objects=nouns[1:])])
    assert (counts(sketch, "subject"), counts(sketch, "object")) == ({"slate": 1}, {})


def test_log_dice_uses_the_corpus_count_of_every_form(corpus):
    bill = named(cpa.sketch("pay", corpus).collocates("object"), "bill")
    # Three of the seven objects; and `bill` or `bills` is in the corpus four times.
    assert bill.score == round(14 + math.log2(2 * 3 / (7 + 4)), 2)


def test_without_a_corpus_frequencies_are_those_of_english():
    lines = [line_of("She <paid> the ransom."), line_of("She <paid> the people.")]
    ransom, people = sketch_of_lines(lines).collocates("object")
    english = get_frequency_dict("en")
    verb = sum(english.get(form, 0) for form in verb_forms("pay"))
    expected_people = len(lines) * (english["people"] + english["peoples"]) / verb
    assert people.score == round(14 + math.log2(2 / (2 + expected_people)), 2)
    assert ransom.score == round(14 + math.log2(2 / (2 + 1)), 2)  # never rarer than it was seen


def test_copies_of_a_corpus_change_neither_counts_nor_scores(corpus):
    copies = write("copies.txt", "\n\n".join([corpus[0].read_text()] * 3))
    once, thrice = (json_data(cpa.sketch("pay", files)) for files in (corpus, [copies]))
    assert thrice == once | {"hits": 24}


def test_the_order_of_lines_and_searched_lines_change_nothing():
    lines = list(map(line_of, SENTENCES))
    expected = json_data(sketch_of_lines(lines))
    searched = replace(line_of("We <paid> the piper."), extra={"found_by": "object: piper"})
    for seed in range(3):
        mixed = random.Random(seed).sample([*lines, searched, lines[0]], len(lines) + 2)
        sketch = sketch_of_lines(mixed)
        assert json_data(sketch) == expected | {"found_by_search": 1}
        bill = named(sketch.collocates("object"), "bill")
        assert [mixed[row] for row in bill.rows] == bill.lines and len(bill.lines) == 3


def test_a_common_verb_is_sampled_and_a_larger_sample_reads_again():
    corpus = [write("c.txt", "\n\n".join(f"She paid the bill on day {n}." for n in range(40)))]
    small = cpa.sketch("pay", corpus, sample=10)
    assert (small.uses, small.hits, small.is_sampled) == (10, 40, True)
    assert "a random 10 of the corpus's 40 hits" in sketch_report(small)[0]
    whole = cpa.sketch("pay", corpus)
    assert (whole.uses, whole.is_sampled) == (40, False)
    assert small.collocates("object")[0].score == whole.collocates("object")[0].score == 14
    assert json_data(cpa.sketch("pay", corpus, sample=10)) == json_data(small)


def test_a_second_sketch_or_a_search_neither_reads_nor_parses(corpus, monkeypatch):
    first = cpa.sketch("pay", corpus)
    with monkeypatch.context() as patch:
        patch.delattr(Corpus, "passages")
        patch.delattr(Parser, "parse")
        assert cpa.sketch("pay", corpus) == first
        assert cpa.concordance("pay", corpus, "a.tsv", query=cpa.Query(object="bill")).lines == 3
    write(corpus[0], "She paid the rent.")
    assert counts(cpa.sketch("pay", corpus), "object") == {"rent": 1}


def test_a_stored_sketch_does_not_outlive_the_tables_that_made_it(corpus, monkeypatch):
    assert named(cpa.sketch("pay", corpus).collocates("object"), "loan").type != "Food"
    write("lexicons/nouns.tsv", "noun\ttype\nloan\tFood\n")
    assert named(cpa.sketch("pay", corpus).collocates("object"), "loan").type == "Food"
    before = installation_key()
    write("data/grammars/frames.tsv", "")
    monkeypatch.setenv("CPA_DATA", "data")
    assert installation_key() != before


def test_a_treebank_keeps_its_trees_and_its_words_count_once(monkeypatch):
    rows = [
        "# text = Dogs pay bills",
        "1\tDogs\tdog\tNOUN\tNNS\t_\t2\tnsubj\t_\t_",
        "2\tpay\tpay\tVERB\tVBP\t_\t0\troot\t_\t_",
        "3\tbills\tbill\tNOUN\tNNS\t_\t2\tobj\t_\t_",
    ]
    monkeypatch.delattr(Parser, "parse")
    (bill,) = cpa.sketch("pay", [write("a.conllu", "\n".join(rows) + "\n\n")]).collocates("object")
    assert (bill.lemma, bill.score) == ("bill", 14)


def test_with_an_entry_each_collocate_shows_its_pattern(concordance):
    write("entries/pay.txt", ENTRY)
    give({"s0": "1", "s1": "1", "s2": "1", "s3": "2", "s4": "u", "s6": "x"}, verb="pay")
    sketch = cpa.sketch("pay", parser=FAST, encoder=None)
    objects = sketch.collocates("object")
    assert (named(objects, "bill").patterns, named(objects, "bill").unexplained) == (
        {"1": 3},
        False,
    )
    assert named(objects, "loan").unexplained and "fine" not in counts(sketch, "object")
    assert any("u !" in row for part in sketch_report(sketch) for row in getattr(part, "rows", ()))

    second = cpa.sketch("pay", pattern=2, parser=FAST, encoder=None)
    assert (second.uses, counts(second, "object")) == (1, {"attention": 1})
    with pytest.raises(CpaError, match=r"has no pattern 9\. It has: 1, 2"):
        cpa.sketch("pay", pattern=9, parser=FAST, encoder=None)


def test_a_word_that_breaks_its_pattern_is_unexplained(concordance):
    write("entries/pay.txt", ENTRY)
    give({"s5": "1.a"}, verb="pay")
    sketch = cpa.sketch("pay", pattern=1, parser=FAST, encoder=None)
    subject, direct_object = sketch.relations[:2]
    assert named(direct_object.others, "(name)").unexplained
    assert not named(subject.others, "they").unexplained


def test_two_verbs_side_by_side(corpus):
    sketch = cpa.sketch("pay", corpus, "both.tsv", versus="sign")
    prefers = {each.lemma: each.prefers for each in sketch.contrasts if each.relation == "object"}
    assert (prefers["loan"], prefers["bill"], prefers["letter"]) == ("pay", "", "sign")
    letter = [row for row in rows_of("both.tsv") if row["lemma"] == "letter"]
    assert [(row["verb"], row["relation"], row["count"]) for row in letter] == [
        ("sign", "object", "2")
    ]
    sketch_page(sketch, Path("both.html"))
    assert "Mostly sign" in Path("both.html").read_text(encoding="utf-8")


def test_the_page_holds_no_note_path_rejected_line_or_markup(concordance):
    write("entries/pay.txt", ENTRY.replace("fee}", "fee} [comment: Habakkuk]"))
    with Path("concordances/pay.tsv").open("a") as file:
        file.write("secret-id\tShe <paid> the rent & <script x=1> more.\n")
    give({"s0": "reject", "s4": "reject"}, verb="pay", column="example")
    sketch = cpa.sketch("pay", parser=FAST, encoder=None)
    sketch_page(sketch, Path("pay.html"))
    for text in (Path("pay.html").read_text(encoding="utf-8"), sketch._repr_html_()):
        page = html.fromstring(text)
        assert not page.xpath("//script | //*[@src] | //*[@href]")
        shown = page.text_content()
        assert "the rent &" in shown and "loan" in shown
        for private in (
            "Zebedee",
            "Habakkuk",
            "secret-id",
            "pay.tsv",
            "farmer paid the bill",
            "off the loan",
        ):
            assert private not in shown


def test_a_rejected_sentence_is_no_example_in_a_corpus_either(corpus, concordance):
    assert named(cpa.sketch("pay", corpus).collocates("object"), "loan").example == SENTENCES[4]
    give({"s4": "reject"}, verb="pay", column="example")
    loan = named(cpa.sketch("pay", corpus).collocates("object"), "loan")
    assert (loan.count, loan.example, loan.examples) == (1, "", [])


def test_the_command_prints_the_promised_keys(corpus):
    found = run_cpa("sketch", "pay", *corpus, "--json", "--html", "pay.html").json
    assert (found["verb"], found["uses"]) == ("pay", 7)
    objects = found["relations"][1]
    assert (objects["name"], objects["count"]) == ("object", 7)
    assert {"lemma", "count", "score", "type"} <= objects["collocates"][0].keys()
    assert "private-name" not in Path("pay.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("verb", "options", "message"),
    [
        ("defenestrate", {}, "the corpus has no use of"),
        ("pay", {"versus": "Pay"}, "the same verb"),
        ("pay", {"pattern": 1}, "no entry"),
        ("pay", {"sample": 0}, "at least one"),
        ("pay", {"output": "private-name.txt"}, "is an input"),
        ("pay", {"inputs": cpa.Inputs(lines="a.tsv")}, "exclude each other"),
    ],
)
def test_bad_requests(corpus, verb, options, message):
    with pytest.raises(CpaError, match=message):
        cpa.sketch(verb, corpus, **options)


def test_an_excerpt_keeps_the_verb_and_the_collocate_however_far_apart():
    text = 'So the bill that we had all been dreading since May was "paid" at last.'
    example = cpa.Example(text, (57, 61), (7, 11))
    short = excerpt(example, 30)
    assert (str(short), short.node) == ('bill that we … May was "paid"', "paid")
    assert str(excerpt(example, 100)) == text


def test_a_plural_with_a_meaning_of_its_own_is_listed_as_it_is():
    lines = [line_of("The media <paid> the damages."), line_of("The farmers <paid> for the data.")]
    sketch = sketch_of_lines(lines)
    assert counts(sketch, "subject") == {"media": 1, "farmer": 1}
    assert (counts(sketch, "object"), counts(sketch, "for")) == ({"damages": 1}, {"data": 1})


@pytest.mark.parametrize(("inside", "subjects"), [("Money", {}), ("money", {"money": 1})])
@pytest.mark.parametrize("first", ["Money", "MONEY"])
def test_a_first_word_is_a_name_if_it_has_a_capital_elsewhere(first, inside, subjects):
    lines = [line_of(f"{first} <pays> the rent."), line_of(f"We <paid> for {inside} twice.")]
    assert counts(sketch_of_lines(lines), "subject") == subjects


@pytest.mark.parametrize(
    ("verb", "advice"), [("paid", "base form, 'pay'"), ("pay off", "'pay' alone")]
)
def test_an_inflected_or_phrasal_verb_is_refused(corpus, verb, advice):
    with pytest.raises(CpaError, match=advice):
        cpa.sketch(verb, corpus)


def test_a_concordance_of_one_form_is_drawn_with_a_warning(corpus):
    result = run_cpa("concordance", "paid", *corpus, "--all-forms")
    assert "base form, 'pay'" in result.err
