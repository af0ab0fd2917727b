import pytest
from conftest import write_example_lines

import cpa
from cpa import CpaError, Inputs, TrainingOptions
from cpa.classifiers.paper.sets import FeatureSets, SearchSettings, select_universal
from cpa.classifiers.paper.universal import NO_SETS, UniversalSets
from cpa.features.description import Description
from cpa.features.morphosyntactic import FIXED_FEATURES
from cpa.features.paper import feature_group
from cpa.features.semantic import semantic_feature_names


def sets_of_verb(cues, **settings):
    """The feature sets of a verb in which each cue makes a class, and nothing else tells."""
    labels = [*cues, "none"] * 20
    descriptions = []
    for row, label in enumerate(labels):
        features = {} if label == "none" else {label: 1.0}
        if row < 30:
            features["verb: negated"] = 1.0
        descriptions.append(Description(features))
    return FeatureSets(descriptions, labels, groups=None, search=SearchSettings(**settings))


@pytest.mark.slow
def test_universal_sets_unite_the_verbs_choices():
    give = ["particle: up", "object is human"]
    take = ["particle: up", "particle: off"]
    united = select_universal(
        {
            "give": sets_of_verb(give, universal=NO_SETS),
            "take": sets_of_verb(take, universal=NO_SETS),
        }
    )
    assert united.choices["U1"] == {"particle: up": {"give", "take"}, "particle: off": {"take"}}
    assert united.choices["U2"].keys() == {"particle: up", "particle: off", "object is human"}

    others = united.without("take")
    assert sets_of_verb(take, universal=others).chosen("U2") == ["particle: up"]
    reselected = sets_of_verb(take, universal=others, reselect=True)
    assert reselected.chosen("U2") == ["particle: off", "particle: up"]


def test_a_verb_has_no_say_through_another_verbs_second_choice():
    sets = UniversalSets({"U1": {"a": {"give"}}, "U2": {"a": {"take"}, "b": {"give", "take"}}})
    assert sets.without("give").choices == {"U1": {}, "U2": {"b": {"take"}}}


def test_the_shipped_sets_name_features_that_exist():
    u1, u2 = UniversalSets.shipped().choices.values()
    lexicalised = ("particle: ", "marker: ", "preposition: ", "preposition with clause: ")
    assert len(u1) > 50
    assert all(name in FIXED_FEATURES or name.startswith(lexicalised) for name in u1)
    semantic = u2.keys() - u1.keys()
    assert semantic <= {*semantic_feature_names("subject"), *semantic_feature_names("object")}
    assert set(map(feature_group, semantic)) == {"semantic: subject", "semantic: object"}


@pytest.mark.slow
def test_a_lone_verb_takes_the_shipped_sets_unless_it_reselects():
    inputs = Inputs(lines=write_example_lines("lines.tsv", 0, 120))
    shipped = cpa.train("throw", inputs, TrainingOptions("U2"))
    assert set(shipped.trained.classifier.names_) <= UniversalSets.shipped().choices["U2"].keys()
    assert shipped.trace == []

    reselected = cpa.train("throw", inputs, TrainingOptions("U2", reselect=True))
    assert {step.stage for step in reselected.trace} == {"U1", "U2"}
    assert shipped.features > 3 * reselected.features
    with pytest.raises(CpaError, match="context does not use"):
        cpa.train("throw", inputs, TrainingOptions(reselect=True))
