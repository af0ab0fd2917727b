import numpy as np
import pytest
from sklearn.model_selection import cross_val_predict
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier

from cpa import GreedySelector
from cpa.classifiers.folds import assign_folds, splits
from cpa.classifiers.paper.linear import LinearSvm
from cpa.classifiers.paper.scorers import SvmScorer, TreeScorer
from cpa.classifiers.paper.sets import FeatureSets, Search, select_universal
from cpa.classifiers.paper.tuning import best_cost, eliminate
from cpa.classifiers.paper.universal import NO_SETS, UniversalSets
from cpa.features.description import Description
from cpa.features.morphosyntactic import FIXED
from cpa.features.paper import group_of, with_constant
from cpa.features.semantic import semantic_names


def data(seed, classes=5, lines=240, features=24):
    random = np.random.default_rng(seed)
    labels = random.integers(classes, size=lines)
    matrix = random.random((lines, features)) < random.beta(0.6, 1.5, (classes, features))[labels]
    return matrix.astype(np.uint8), labels, list(splits(assign_folds(labels, count=4, seed=seed)))


def reference(learner, matrix, labels, folds):
    predicted = cross_val_predict(learner, matrix, labels, cv=folds)
    return (predicted == labels)[np.concatenate([test for _, test in folds])]


@pytest.mark.parametrize(
    ("seed", "classes", "cost"), [(0, 5, 1.0), (1, 2, 0.3), (2, 12, 1.0), (3, 4, 10.0)]
)
@pytest.mark.parametrize("add", [True, False])
def test_the_solver_agrees_with_scikit_learn(seed, classes, cost, add):
    matrix, labels, folds = data(seed, classes)
    scorer, chosen = SvmScorer(matrix, labels, folds), list(range(18))
    scorer.cost = cost
    scorer.judge(chosen[:9])  # leaves a warm start from another feature set
    changes = [18, 19, 20] if add else [0, 1, 2]
    sets = [*(sorted(set(chosen) ^ {change}) for change in changes), chosen]
    for ours, columns in zip(scorer.judge(chosen, changes, add), sets, strict=True):
        theirs = reference(SVC(kernel="linear", C=cost), matrix[:, columns], labels, folds)
        assert (ours == theirs).mean() >= 0.97


def test_the_tree_agrees_with_scikit_learn():
    matrix, labels, folds = data(0)
    ours = TreeScorer(matrix, labels, folds).judge(range(5))[-1]
    theirs = reference(
        DecisionTreeClassifier(criterion="entropy", random_state=0), matrix[:, :5], labels, folds
    )
    assert (ours == theirs).mean() >= 0.93


@pytest.mark.parametrize("learner", ["svm", "tree"])
@pytest.mark.parametrize("screen", [None, 3])
def test_selection_finds_the_telling_features_and_stops(learner, screen):
    matrix = np.random.default_rng(0).integers(2, size=(300, 30))
    selector = GreedySelector(learner=learner, screen=screen).fit(
        matrix, 2 * matrix[:, 4] + matrix[:, 17]
    )
    assert selector.get_support(indices=True).tolist() == [4, 17]
    assert [step.kept for step in selector.trace_] == [True] * 2 + [False] * 5
    assert selector.score_ == 1


def test_backward_selection_keeps_only_what_is_needed():
    matrix = np.random.default_rng(0).integers(2, size=(100, 12))
    selector = GreedySelector("backward").fit(matrix, 2 * matrix[:, 3] + matrix[:, 8])
    assert selector.get_support(indices=True).tolist() == [3, 8]


@pytest.mark.parametrize(("seed", "classes"), [(0, 5), (2, 12)])
def test_the_linear_svm_agrees_with_scikit_learn(seed, classes):
    matrix, labels, _ = data(seed, classes)
    ours = LinearSvm(with_constant(matrix), labels, classes)
    for cost in (0.03, 0.3, 3.0):
        theirs = LinearSVC(C=cost, tol=1e-6).fit(matrix, labels)
        expected = np.column_stack([theirs.coef_, theirs.intercept_])
        assert pytest.approx(expected, abs=0.03) == ours.weights(cost).T


def test_noise_lowers_the_cost():
    matrix = np.random.default_rng(0).integers(2, size=(200, 40))
    folds = list(splits(assign_folds(matrix[:, 0])))
    assert best_cost(matrix, matrix[:, 0], folds) == (3.0, 1.0)
    assert best_cost(matrix[:, 1:], matrix[:, 0], folds)[0] == 0.03


@pytest.mark.parametrize("singly", [False, True])
def test_elimination_drops_noise_and_stops_at_what_tells(singly):
    random = np.random.default_rng(0)
    cue = np.arange(360) % 30  # each line has one of 30 features that give its class away
    matrix = np.column_stack([np.eye(30)[cue], random.random((360, 30)) < 0.1]).astype(np.uint8)
    steps = eliminate(matrix, cue % 6, list(splits(assign_folds(cue))), singly)
    removed = [step.feature for step in steps if step.kept]
    assert min(removed[:25]) >= 30
    assert len(removed) >= 25
    assert all(step.accuracy == 1 for step in steps if step.kept)
    assert not steps[-1].kept


def verb_told_by(*cues):
    """Each cue makes a class, and nothing else tells."""
    rows = [{cue: 1.0} if cue else {} for cue in (*cues, "")] * 20
    rows = [row | ({"verb: negated": 1.0} if at < 30 else {}) for at, row in enumerate(rows)]
    labels = [*cues, "none"] * 20
    return list(map(Description, rows)), labels, None


def test_universal_sets_unite_the_verbs_choices():
    verbs = {
        "give": verb_told_by("particle: up", "object is human"),
        "take": verb_told_by("particle: up", "particle: off"),
    }
    search = Search(universal=NO_SETS)
    found = select_universal({verb: FeatureSets(*own, search) for verb, own in verbs.items()})
    assert found.choices["U1"] == {"particle: up": {"give", "take"}, "particle: off": {"take"}}
    assert found.choices["U2"].keys() == {"particle: up", "particle: off", "object is human"}
    others = found.without("take")
    assert FeatureSets(*verbs["take"], Search(universal=others)).chosen("U2") == ["particle: up"]
    with_own = FeatureSets(*verbs["take"], Search(universal=others, reselect=True))
    assert with_own.chosen("U2") == ["particle: off", "particle: up"]


def test_a_verb_has_no_say_through_another_verbs_second_choice():
    sets = UniversalSets({"U1": {"a": {"give"}}, "U2": {"a": {"take"}, "b": {"give", "take"}}})
    assert sets.without("give").choices == {"U1": {}, "U2": {"b": {"take"}}}


def test_the_shipped_sets_name_features_that_exist():
    first, second = UniversalSets.shipped().choices.values()
    lexicalised = ("particle: ", "marker: ", "preposition: ", "preposition with clause: ")
    assert len(first) > 50
    assert all(name in FIXED or name.startswith(lexicalised) for name in first)
    semantic = second.keys() - first.keys()
    assert semantic <= {*semantic_names("subject"), *semantic_names("object")}
    assert set(map(group_of, semantic)) == {"semantic: subject", "semantic: object"}


def test_features_must_be_binary():
    with pytest.raises(ValueError, match="binary"):
        GreedySelector().fit([[0.5], [1]], [0, 1])


def test_folds_keep_a_sentence_together_and_spread_the_labels():
    labels, sentences = np.repeat(list("abc"), [36, 18, 2]), np.arange(56) // 2
    folds = assign_folds(labels, sentences)
    assert (folds[::2] == folds[1::2]).all()
    assert np.bincount(folds[labels == "a"]).tolist() == [4] * 9
