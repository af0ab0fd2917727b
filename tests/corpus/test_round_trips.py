"""Every layout gives back what was written in it, however it was saved, or says what is wrong."""

import re
from unicodedata import normalize

import pytest
from conftest import write
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from layouts import CORPORA, LABELLED, UNLABELLED

from cpa import CpaError, read_lines
from cpa.corpus.candidates import CandidateFinder
from cpa.corpus.corpora import Corpus

CONCORDANCES = LABELLED | UNLABELLED
LEFTS = ["Zoë and the cook ", "She didn't ", "On day 3, they ", "The R & D staff (all of them) ", "Nobody's aunt will "]  # fmt: skip
RIGHTS = [" the café's soup.", " it for £5, or 1/2 of that!", " a well-known pot; it was hot.", " the tea — and/or the milk?"]  # fmt: skip
LINES = st.lists(
    st.tuples(
        st.sampled_from(["1", "1.10", "7.a", "u", ""]),
        st.sampled_from(LEFTS),
        st.sampled_from(["stir", "stirred", "stirs"]),
        st.sampled_from(RIGHTS),
    ),
    min_size=4,
    max_size=7,
    unique_by=lambda line: (line[1], line[3]),
)
FIXED = [("1", left, "stirred", right) for left, right in zip(LEFTS, RIGHTS * 2, strict=False)]
MARKUP = re.compile(r"</?\w+[^<>]*>|<<<|>>>|&\w+;|\w[_|][A-Z]{2}|/NN|\(NN|@@|\t|-LRB-")
# With so few accents among so many tags, chardet takes Windows-1252 for Windows-1250.
GUESSED_WRONGLY = ("treetagger", "bnc", "bnc 2014")
quick = settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])


def marked(lines):
    return [f"{left}<{node}>{right}" for _, left, node, right in lines]


def corpus_of(layout, lines):
    return CORPORA[layout](["".join(line[1:]) for line in lines])


def drawn(content, encoding="utf-8", stated=None):
    finder = CandidateFinder(("stir",))
    passages = Corpus([write("corpus", content, encoding)], encoding=stated).passages("")
    candidates, skipped = finder.find(filter(finder.is_worth_reading, passages))
    return [candidate.line() for candidate in candidates], skipped


def read(content, encoding="utf-8"):
    return list(read_lines(write("lines", content, encoding), "stir"))


@pytest.mark.parametrize("layout", CORPORA)
@quick
@given(lines=LINES)
def test_a_corpus_gives_back_its_sentences(layout, lines):
    found, skipped = drawn(corpus_of(layout, lines))
    assert ([line.marked() for line in found], skipped) == (marked(lines), [])


@pytest.mark.parametrize("layout", CONCORDANCES)
@quick
@given(lines=LINES)
def test_a_concordance_gives_back_its_lines(layout, lines):
    found = read(CONCORDANCES[layout](lines))
    assert [line.marked() for line in found] == marked(lines)
    labels = [label if layout in LABELLED else "" for label, *_ in lines]
    assert [line.label for line in found] == labels


def savings(text):
    """The ways in which people save a text: each with a name, the text and an encoding."""
    text = text.replace("\r\n", "\n")
    yield "utf-16", text, "utf-16"
    yield "a byte-order mark", text, "utf-8-sig"
    yield "Windows", text.replace("\n", "\r\n"), "cp1252"
    yield "old Mac line ends", text.replace("\n", "\r"), "utf-8"
    yield "decomposed accents", normalize("NFD", text), "utf-8"
    yield "empty lines at the ends", f"\n\n{text}\n\n", "utf-8"
    yield "no last line end", text.rstrip("\n"), "utf-8"


@pytest.mark.parametrize("layout", [n for n in CORPORA if isinstance(corpus_of(n, FIXED), str)])
def test_a_corpus_as_people_save_it(layout):
    for name, text, encoding in savings(corpus_of(layout, FIXED)):
        stated = encoding if encoding == "cp1252" and layout in GUESSED_WRONGLY else None
        found, skipped = drawn(text, encoding, stated)
        assert ([line.marked() for line in found], skipped) == (marked(FIXED), []), name


@pytest.mark.parametrize(
    "layout", [name for name, make in CONCORDANCES.items() if isinstance(make(FIXED), str)]
)
def test_a_concordance_as_people_save_it(layout):
    text = CONCORDANCES[layout](FIXED)
    for name, saved, encoding in savings(text):
        if not (text.startswith("<") and encoding == "cp1252"):  # XML must declare that
            assert [line.marked() for line in read(saved, encoding)] == marked(FIXED), name


def damaged(content, data):
    """Cut short, or with a stretch zeroed, as a failed copy leaves a file."""
    whole = content if isinstance(content, bytes) else content.encode()
    place = data.draw(st.integers(len(whole) // 2, len(whole) - 1))
    return whole[:place] + data.draw(st.sampled_from([b"", b"\0" * 8 + whole[place + 8 :]]))


@pytest.mark.parametrize("layout", CORPORA)
@quick
@given(data=st.data())
def test_a_damaged_corpus_gives_clean_lines_or_a_message(layout, data):
    try:
        found, _ = drawn(damaged(corpus_of(layout, FIXED), data))
    except CpaError as error:
        assert "nothing in the corpus could be read" in error.problem and error.fix
    else:
        assert not [line.text for line in found if MARKUP.search(line.text)]


@pytest.mark.parametrize("layout", CONCORDANCES)
@quick
@given(data=st.data())
def test_a_damaged_concordance_gives_clean_lines_or_a_message(layout, data):
    try:
        found = read(damaged(CONCORDANCES[layout](FIXED), data))
    except CpaError as error:
        assert error.path and error.fix
    else:
        assert not [line.text for line in found if MARKUP.search(line.text)]
