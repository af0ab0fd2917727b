"""Finding a verb's forms in a text, and tracing them back once it has been tidied."""

from hypothesis import given
from hypothesis import strategies as st

from cpa.corpus.hits import form_finder
from cpa.corpus.normalising import normalise
from cpa.semantics.words.forms import FormIndex
from cpa.tagging.offsets import Alignment

WORDS = st.sampled_from(["the", "cook", "stir", "Zoë", ",", ".", '"', "-LRB-", "``", "do n't"])


@given(st.lists(st.tuples(WORDS, st.sampled_from([" ", "  ", "\n", " \u200b "])), min_size=1))
def test_every_word_is_traced_back(pieces):
    text = "".join(word + space for word, space in pieces)
    tidied = normalise(text)
    alignment = Alignment(text, [tidied])
    finder = form_finder("stir")
    traced = [alignment.span(0, *hit.span()) for hit in finder.finditer(tidied)]
    assert traced == [hit.span() for hit in finder.finditer(text)]


FORMS = ["Found", "find", "re-enlisted", "enlist", "İ", "founded", "refind", "-", " ", "_", "1"]


@given(st.lists(st.sampled_from(FORMS)).map("".join))
def test_the_index_finds_what_each_verbs_own_search_does(text):
    verbs = ["find", "found", "enlist", "re-enlist"]
    alone = [(verb, *hit.span()) for verb in verbs for hit in form_finder(verb).finditer(text)]
    assert sorted(FormIndex(verbs).find(text)) == sorted(alone)
