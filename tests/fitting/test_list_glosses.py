import pytest
from fitting.tiny_inputs import (
    INTRANSITIVE,
    TRANSITIVE,
    TinySynset,
    role_use,
    run_script,
    write_role_corpus,
    write_wordnet,
    written_rows,
)

from cpa.senses.glosses import GlossSource, NumberedRole, glosses


@pytest.mark.slow
def test_both_sources_are_listed_and_propbanks_valency_is_read_from_its_examples():
    wordnet = write_wordnet(
        verb=[
            TinySynset("throw", 'propel; "throw a stone"; "hurl it"', frame=TRANSITIVE),
            TinySynset("throw", "organise an event", frame=TRANSITIVE),
            TinySynset("throw_up", 'vomit; "he threw it all up"', frame=INTRANSITIVE),
        ],
    )
    roles = {
        "ARG0": "thrower",
        "ARG1": "thing\tthrown",
        "ARG2": "aim: a place",
        "ARGM-LOC": "where",
    }
    throw = {"verb": "throw"}
    propbank = write_role_corpus(
        "propbank",
        senses=[
            {**throw, "sense": "throw.01", "definition": "hurl", "roles": roles},
            {**throw, "sense": "throw.02", "definition": "confuse", "roles": {"ARG1": "victim"}},
            {**throw, "sense": "throw_up.03", "definition": "be sick", "particle": "up"},
            {**throw, "sense": "throw.LV", "definition": "light verb"},
        ],
        examples=[
            role_use(
                "throw.01",
                "A stone was thrown at the window.",
                "thrown",
                ARG1="A stone",
                ARG2="at the window",
            ),
            role_use("throw_up.03", "The baby threw up.", "threw", ARG0="The baby"),
        ],
        uses=[
            role_use("throw.01", "She threw a ball.", "threw", ARG0="She", ARG1="a ball"),
            role_use("throw.02", "The news threw me.", "threw", part="dev", ARG1="me"),
        ],
    )

    run_script("list_glosses.py", wordnet, propbank)

    hurling_roles = ["0:subject:thrower", "1:object:thing thrown", "2:at:aim: a place"]
    assert written_rows("fitted/glosses.tsv.gz")[1:] == [
        ["WordNet", "throw", "t", "propel", "throw a stone"],
        ["WordNet", "throw", "t", "organise an event"],
        ["WordNet", "throw up", "i", "vomit", "he threw it all up"],
        ["PropBank", "throw", "t", "hurl", *hurling_roles],
        ["PropBank", "throw", "", "confuse", "1::victim"],
        ["PropBank", "throw up", "i", "be sick"],
    ]


def test_a_verb_has_only_wordnets_senses_unless_propbanks_are_asked_for():
    assert {gloss.source for gloss in glosses("throw")} == {GlossSource.WORDNET}
    assert not any(gloss.roles for gloss in glosses("throw"))

    senses = glosses("throw", GlossSource.PROPBANK)
    discarding = [gloss for gloss in senses if gloss.definition == "toss, get rid of"]
    assert [gloss.lemma for gloss in discarding] == ["throw away", "throw out"]
    assert discarding[0].roles[1] == NumberedRole(1, "object", "thing gotten rid of")
