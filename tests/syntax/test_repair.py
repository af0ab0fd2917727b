"""The repair of wrong trees. They are written out here, so no parser is needed."""

import pytest
from clause_tools import summary, tree_of
from hypothesis import given
from hypothesis import strategies as st

import cpa
from cpa.syntax.building import clause_at
from cpa.syntax.tree import without_cycles


@pytest.mark.parametrize("label", ["prt", "advmod", "prep"])
def test_a_particle_is_found_whichever_label_it_got(label):
    tree, text = tree_of("she/PRP/1/nsubj", "let/VBD/1/ROOT", "it/PRP/1/dobj", f"out/IN/1/{label}")
    assert summary(clause_at(tree, 1, text)) == "S=she O=it prt=out"


@pytest.mark.parametrize("label", ["dative", "prep"])
def test_to_is_a_preposition_whichever_label_it_got(label):
    tree, text = tree_of("gave/VBD/0/ROOT", "it/PRP/0/dobj", f"to/IN/0/{label}", "me/PRP/2/pobj")
    assert summary(clause_at(tree, 0, text)) == "O=it pp=to me"


def test_a_target_tagged_as_a_noun_is_still_the_target():
    tree, text = tree_of(
        "Council/NN/1/compound", "plans/NNS/3/compound", "a/DT/3/det", "road/NN/3/ROOT"
    )
    clause = clause_at(tree, 1, text)
    assert (clause.use, clause.lemma, summary(clause)) == ("verb", "plan", "S=Council O=road")


# A random word, tag, head and label.
TOKENS = st.tuples(
    st.sampled_from(["lay", "fell", "cooling", "cooled", "to", "out", "of", "as", "that", "what", "it", "hard", "'s", "-", ",", '"']),
    st.sampled_from(["VB", "VBD", "VBN", "VBG", "NN", "JJ", "IN", "RP", "RB", "TO", "DT", "PRP", "``"]),
    st.integers(0, 7),
    st.sampled_from(["nsubj", "dobj", "dative", "prep", "pobj", "pcomp", "prt", "conj", "xcomp", "ccomp", "advcl", "relcl", "acl", "amod", "acomp", "aux", "auxpass", "expl", "agent", "parataxis"]),
)  # fmt: skip


def random_tree(tokens):
    heads = without_cycles([head % len(tokens) for _, _, head, _ in tokens])
    written = []
    for index, (word, tag, _, label) in enumerate(tokens):
        is_root = heads[index] == index
        written.append(f"{word}/{tag}/{heads[index]}/{'ROOT' if is_root else label}")
    return tree_of(*written)


@pytest.mark.slow
@given(st.lists(TOKENS, min_size=1, max_size=8))
def test_any_word_of_any_tree_has_a_clause_within_the_sentence(tokens):
    tree, text = random_tree(tokens)
    for token in range(len(tree)):
        clause = clause_at(tree, token, text)
        for reading in (clause, *(other.clause for other in clause.readings)):
            for _, (start, end) in reading.parts():
                assert 0 <= start <= len(text) and 0 <= end <= len(text)
            assert (cpa.frame_of(reading) is not None) == reading.is_predicate


@pytest.mark.parametrize("label", ["dobj", "dative"])
@pytest.mark.parametrize(
    ("opening", "slots"),
    [
        ("a/DT/3/det big/JJ/3/amod", "O=pitch"),
        ("the/DT/3/det big/JJ/3/amod", "O=pitch I=sales"),
        ("a/DT/3/det few/JJ/3/amod", "O=pitch I=sales"),
    ],
)
def test_a_plural_after_a_is_no_object_of_its_own(label, opening, slots):
    nouns = f"sales/NNS/0/{label}", "pitch/NN/0/dobj"
    tree, text = tree_of("make/VB/0/ROOT", *opening.split(), *nouns)
    assert summary(clause_at(tree, 0, text)) == slots


def test_a_preposition_that_governs_an_adjective_is_no_particle():
    tree, text = tree_of("like/VB/0/ROOT", "it/PRP/0/dobj", "in/IN/0/prep", "general/JJ/2/amod")
    assert summary(clause_at(tree, 0, text)) == "O=it pp=in general"


@pytest.mark.parametrize(("word", "slots"), [("broke", ""), ("broken", "passive O=it")])
def test_an_adjective_that_is_spelt_like_a_past_tense_is_no_passive(word, slots):
    tree, text = tree_of("it/PRP/1/nsubj", "is/VBZ/1/ROOT", f"{word}/JJ/1/acomp")
    assert summary(clause_at(tree, 2, text)) == slots


@pytest.mark.parametrize("clause", ["that/IN/4/dobj I/PRP/4/nsubj wrote/VBD/1/acl",
                                    "that/WDT/4/dobj I/PRP/4/nsubj wrote/VBD/0/ccomp"])  # fmt: skip
def test_that_stands_for_its_noun_whichever_label_its_clause_got(clause):
    tree, text = tree_of("read/VB/0/ROOT", "books/NNS/0/dobj", *clause.split())
    assert summary(clause_at(tree, 4, text)) == "S=I O=books"


@pytest.mark.parametrize(("governor", "is_guess"), [("ask", False), ("sell", True)])
def test_an_object_is_only_a_guess_at_the_subject_of_a_purpose(governor, is_guess):
    tree, text = tree_of(
        f"{governor}/VB/0/ROOT", "them/PRP/0/dobj", "to/TO/3/aux", "eat/VB/0/xcomp"
    )
    (subject,) = clause_at(tree, 3, text).subjects
    assert subject.inferred == is_guess


@pytest.mark.parametrize(
    ("between", "slots"),
    [(",/,", "O=books"), (":/:", "O=books"), ("some/DT", "O=novels I=books")],
)
def test_an_object_after_a_comma_makes_no_indirect_object(between, slots):
    tree, text = tree_of(
        "sell/VB/0/ROOT", "books/NNS/0/dobj", f"{between}/0/dep", "novels/NNS/0/dobj"
    )
    assert summary(clause_at(tree, 0, text)) == slots
