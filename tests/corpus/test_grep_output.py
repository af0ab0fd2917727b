"""Lines as grep, findstr and Select-String print them."""

import pytest
from conftest import write

import cpa

SENTENCES = [
    "She stirred the soup, and then she tasted it.",
    "The news of the well-known thief stirred up the town: nobody slept.",
    "He stirred his tea while he read example.org: a dull site.",
    "At last the cat stirred.",
    "They stir the paint before they use it.",
    "1984 stirred him more than any book had.",
]
PREFIXES = [
    "{n}:",
    "novel.txt:",
    "novel.txt:{n}:",
    "./my texts/part-2.v1.txt:{n}:",
    "C:\\Users\\Zoë\\My Texts\\novel.txt:{n}:",
    "brown/ca01:{n}:",
    "europarl.en:",
    "my texts/README:{n}:",
]


def printed(prefix):
    return "".join(f"{prefix.format(n=7 * n)}{text}\n" for n, text in enumerate(SENTENCES, 1))


def drawn(content):
    corpus = write("hits.txt", content)
    cpa.concordance("stir", [corpus], "out.tsv", all_forms=True, workers=cpa.Workers(1))
    return sorted(line.text for line in cpa.read_lines("out.tsv"))


@pytest.mark.parametrize("prefix", PREFIXES)
def test_a_concordance_keeps_the_place_as_its_reference(prefix):
    lines = list(cpa.read_lines(write("hits.txt", printed(prefix)), "stir"))
    assert [line.text for line in lines] == SENTENCES
    assert lines[0].extra == {"Reference": prefix.format(n=7).removesuffix(":")}


@pytest.mark.slow
@pytest.mark.parametrize("prefix", PREFIXES)
def test_a_corpus_loses_the_place(prefix):
    assert drawn(printed(prefix)) == sorted(SENTENCES)


@pytest.mark.slow
@pytest.mark.parametrize("file", ["", "novel.txt", "my texts/chapter1"])
def test_lines_of_context_lose_it_too(file):
    def line(number, mark, text):
        return f"{file}{mark if file else ''}{number}{mark}{text}\n"

    groups = [
        line(10 * n, ":", SENTENCES[n]) + line(10 * n + 1, "-", SENTENCES[n + 1]) for n in (0, 2)
    ]
    assert drawn("--\n".join(groups)) == sorted(SENTENCES[:4])


@pytest.mark.slow
def test_the_margin_of_select_string_goes_too():
    margins = ["  ", "> ", "  ", "> "]
    lines = [f"{margin}a.txt:{n}:{SENTENCES[n]}\n" for n, margin in enumerate(margins)]
    assert drawn("".join(lines)) == sorted(SENTENCES[:4])


@pytest.mark.parametrize(
    "opening",
    ["10:3{n} came and", "1{n}-year-old Ann", "19{n}0-95 saw that", "See shop{n}.com: it"],
)
def test_what_belongs_to_the_sentences_stays(opening):
    sentences = [f"{opening.format(n=n)} stirred the soup." for n in range(4)]
    lines = cpa.read_lines(write("hits.txt", "\n".join(sentences)), "stir")
    assert [line.text for line in lines] == sentences


def test_context_is_no_concordance_and_the_advice_does_not_ask_for_the_verb_again():
    context = "7-It was late.\n8:She stirred the soup.\n9-Nobody came.\n"
    with pytest.raises(cpa.CpaError, match="most must have a form of 'stir'"):
        list(cpa.read_lines(write("hits.txt", context), "stir"))
