"""`cpa verbs classify`."""

import pytest
from invented_verbs import CLASS_OF, write_classes, write_lexicon_and_classes

import cpa
from cpa import VerbOptions

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def lexicon_and_classes(folder):
    write_lexicon_and_classes()


def test_classify_ranks_classes_and_names_rare_verbs():
    classification = cpa.classify_verbs("lexicon.json", options=VerbOptions("classes.csv"))
    proposed = {}
    for ranking in classification.verbs:
        proposed[ranking.verb] = {ranked.label for ranked in ranking.classes if ranked.proposed}
    assert proposed == {"stow": {"put"}, "both": {"put", "say"}}
    assert classification.too_rare == {"rare": 3}
    assert classification.verbs[1].classes[0].frames[0] == "49 NP-PP into"


def test_a_verbs_classes_do_not_depend_on_which_others_are_asked():
    def probabilities_of_first(verbs):
        ranking = cpa.classify_verbs("lexicon.json", verbs, VerbOptions("classes.csv")).verbs[0]
        return [ranked.probability for ranked in ranking.classes]

    alone = probabilities_of_first(["both"])
    assert alone == pytest.approx(probabilities_of_first(["both", "stow"]))


def test_listed_verbs_are_each_classified_by_all_the_others():
    options = VerbOptions("classes.csv", features="2", learner="ridge")
    rankings = cpa.classify_verbs("lexicon.json", list(CLASS_OF), options).verbs
    assert {ranking.verb: ranking.classes[0].label for ranking in rankings} == CLASS_OF
    alone = cpa.classify_verbs("lexicon.json", ["puta"], options).verbs[0]
    assert alone.classes[0].probability == pytest.approx(rankings[0].classes[0].probability)


def test_a_listed_verbs_own_class_plays_no_part():
    wrong = write_classes("wrong.csv", CLASS_OF | {"stow": "say"})
    options = VerbOptions(wrong, features="full", learner="knn")
    ranking = cpa.classify_verbs("lexicon.json", ["stow"], options).verbs[0]
    assert ranking.classes[0].label == "put"
