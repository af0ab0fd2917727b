"""Short sentences whose analysis is obvious, with both parsers, and with no punctuation too."""

import re

import pytest
from clause_tools import summary
from conftest import clause_of, line_of, write

import cpa
from cpa.semantics.words.nouns import noun_bases
from cpa.support.defaults import DEFAULT_PARSER, FAST_PARSER

pytestmark = pytest.mark.slow

CLAUSES = {
    "We <found> lots of options.": "S=We O=options",
    "Most of the guests <left>.": "S=guests",
    "Two of the men <died>.": "S=men",
    "A number of people <left>.": "S=people",
    "The number of deaths <rose>.": "S=number",
    "He <broke> the leg of the table.": "S=He O=leg",
    "A book to <read>.": "O=book",
    "She has a letter to <write> today.": "O=letter",
    "She made a decision to <leave>.": "",
    "He needs a chair to <sit> on.": "pp=on chair",
    "The house she <lives> in is old.": "S=she pp=in house",
    "He was the first man to <climb> the peak.": "S=man O=peak",
    "Who did she <give> the book to?": "S=she O=book pp=to Who",
    "Did the dog <bark>?": "S=dog",
    "Was the door <locked>?": "passive O=door",
    "They sing and <dance>.": "S=They",
    "<Boil> water.": "O=water",
    "<Chop> onions finely.": "O=onions",
    "The crowd <scattered> in panic.": "S=crowd pp=in panic",
    "He got <bitten> by a dog.": "passive S=dog O=He",
    "It is important to <wash> your hands.": "O=hands",
    "It is likely to <break>.": "S=It",
    "It takes an hour to <bake> a cake.": "O=cake",
    "The plan is to <sell> the house.": "O=house",
    "He suggested <selling> the house.": "O=house",
    "I am tired, so <close> the door.": "O=door",
    "He will come and <help> us.": "S=He O=us",
    "She spent a week <painting> the house.": "S=She O=house",
}
USES = {
    "He gave us a <warning>.": "noun",
    "They ignored the <warning> signs.": "noun",
    "The <building> collapsed.": "noun",
    "The <building> of the bridge took years.": "gerund",
    "Regular <mowing> keeps the weeds in check.": "gerund",
    "The <heating> bills rose.": "gerund",
    "We lay on the newly <mown> grass.": "modifier",
    "<Drew> Barrymore starred in the film.": "noun",
    "The film stars <Drew> Barrymore.": "noun",
    "She lives in <Reading>.": "noun",
    "Judge <Throws> Out Appeal": "verb",
    "Then <Close> the lid.": "verb",
}
LEMMAS = {
    "They <lay> claim to the land.": "lay",
    "They <lay> on the grass.": "lie",
    "The puppies <bound> across the lawn.": "bound",
    "They <bound> his hands.": "bind",
}


@pytest.mark.parametrize("parser", [DEFAULT_PARSER, FAST_PARSER])
@pytest.mark.parametrize("removed", ["^$", "[.,?]"], ids=["punctuated", "unpunctuated"])
@pytest.mark.parametrize(
    ("expected", "describe"),
    [(CLAUSES, summary), (USES, lambda clause: clause.use), (LEMMAS, lambda clause: clause.lemma)],
    ids=["clauses", "uses", "lemmas"],
)
def test_plain_sentences(parser, removed, expected, describe):
    lines = [line_of(re.sub(removed, "", sentence)) for sentence in expected]
    clauses = cpa.Parser(parser).clauses(lines)
    assert dict(zip(expected, map(describe, clauses), strict=True)) == expected


@pytest.mark.parametrize(
    ("sentence", "words", "head", "partitive"),
    [
        ("We <found> lots of cheap options.", "lots of cheap options", "options", "lots"),
        ("She <ate> all the cake that was left.", "all the cake that was left", "cake", ""),
        ("We <met> the owner of the shop, and left.", "the owner of the shop", "owner", ""),
        ("We <found> a pub (the Crown).", "a pub (the Crown)", "pub", ""),
        ("The old car that he <sold> was red.", "The old car", "car", ""),
    ],
)
def test_an_object_is_its_whole_phrase(sentence, words, head, partitive):
    clause = clause_of(sentence)
    (phrase,) = clause.objects
    assert clause.text[slice(*phrase.span)] == words
    assert (clause.text[slice(*phrase.head)], phrase.partitive) == (head, partitive)


@pytest.mark.parametrize(
    ("sentence", "is_offered"),
    [("The flower <opened>.", False), ("It <opened>.", False), ("Shop <opened>", True)],
)
def test_a_whole_sentence_is_no_reduced_passive(sentence, is_offered):
    clause = clause_of(sentence)
    names = [reading.name for reading in clause.readings]
    assert (clause.passive or "reduced passive" in names) == is_offered


@pytest.mark.parametrize(
    ("plural", "singular"),
    [("taxes", "tax"), ("crosses", "cross"), ("skies", "sky"), ("corpses", "corpse")],
)
def test_a_plural_has_its_usual_singular(plural, singular):
    (clause,) = cpa.Parser(FAST_PARSER).clauses([line_of(f"They <counted> the {plural}.")])
    assert clause.objects[0].lemma == noun_bases(plural)[0] == singular


@pytest.mark.parametrize(
    ("verb", "kept", "left_out"),
    [
        ("warn", "She kept warning them.", "He gave us a warning."),
        ("mow", "Regular mowing keeps the weeds in check.", "They met Mr Mowed."),
        ("draw", "She drew a map.", "The film stars Drew Barrymore."),
    ],
)
def test_a_sample_has_gerunds_but_no_nouns_or_names(verb, kept, left_out):
    cpa.concordance(verb, [write("corpus.txt", f"{kept}\n{left_out}\n")], "lines.tsv")
    assert [line.text for line in cpa.read_lines("lines.tsv")] == [kept]
