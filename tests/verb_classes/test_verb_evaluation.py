"""`cpa verbs evaluate`."""

from pathlib import Path

import numpy as np
import pytest
from conftest import run_cpa, write
from invented_verbs import CLASS_OF, write_classes, write_lexicon_and_classes

import cpa
from cpa import CpaError, VerbOptions
from cpa.verb_classes.learners import LEARNERS

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def lexicon_and_classes(folder):
    write_lexicon_and_classes()


@pytest.mark.parametrize(
    ("learner", "reduction"),
    [
        *((name, None) for name in LEARNERS),
        ("ensemble", None),
        ("semi", None),
        ("gaussian", "pca"),
        ("svm", "select"),
    ],
)
def test_every_learner_separates_clear_classes(learner, reduction):
    options = VerbOptions("classes.csv", features="2", learner=learner, reduction=reduction)
    assert cpa.evaluate_verbs("lexicon.json", options).accuracy > 0.95


def test_prepositions_tell_apart_what_bare_frames_cannot():
    options = VerbOptions("classes.csv", features="1", learner="svm")
    assert cpa.evaluate_verbs("lexicon.json", options).accuracy < 0.85


def test_the_default_evaluation_names_thin_and_missing_verbs():
    options = ["--classes", "classes.csv", "--json", "--html", "page.html"]
    evaluation = run_cpa("verbs", "evaluate", "lexicon.json", *options).json
    assert (evaluation["features"], evaluation["learner"]) == ("full", "auto")
    assert (evaluation["accuracy"], evaluation["macro_f1"]) == (1, 1)
    assert evaluation["unlisted"] == 2
    assert evaluation["thin_evidence"] == {"puta": 60}
    assert evaluation["left_out"] == {"not in the lexicon": ["absent"]}
    assert "error matrix" in Path("page.html").read_text()


@pytest.mark.parametrize("protocol", ["loo", "resample"])
def test_shuffled_classes_score_at_chance(protocol, monkeypatch):
    monkeypatch.setattr("cpa.verb_classes.protocols._RESAMPLINGS", 10)
    monkeypatch.setattr("cpa.verb_classes.methods._TUNING_FOLDS", 3)
    labels = np.random.default_rng(1).permutation(list(CLASS_OF.values()))
    shuffled = write_classes("shuffled.csv", dict(zip(CLASS_OF, labels, strict=True)))
    assert cpa.evaluate_verbs("lexicon.json", VerbOptions(shuffled), protocol).accuracy < 0.5


def test_the_baseline_is_the_commonest_class():
    verbs = [verb for verb in CLASS_OF if CLASS_OF[verb] == "put"]
    verbs += ["removea", "removeb", "saya", "sayb"]
    uneven = write_classes("uneven.csv", {verb: CLASS_OF[verb] for verb in verbs})
    evaluation = cpa.evaluate_verbs("lexicon.json", VerbOptions(uneven, learner="ridge"))
    assert (evaluation.chance, evaluation.baseline) == pytest.approx((1 / 3, 8 / 12))


def test_training_on_a_few_known_verbs_a_class():
    options = VerbOptions("classes.csv", learner="semi")
    evaluation = cpa.evaluate_verbs("lexicon.json", options, known=1)
    assert (evaluation.protocol, evaluation.known, evaluation.accuracy) == ("resample", 1, 1)
    assert [score.lines for score in evaluation.classes] == [7 * 30] * 3  # 7 verbs in 30 rounds
    with pytest.raises(CpaError, match="largest class has 8 verbs"):
        cpa.evaluate_verbs("lexicon.json", options, known=8)
    with pytest.raises(CpaError, match="for resampling"):
        cpa.evaluate_verbs("lexicon.json", options, "loo", known=2)


def test_classes_too_small_to_test_are_named(caplog):
    write("uneven.csv", "verb,class\nputa putb putc,put\nsaya sayb,say\nremovea removeb,remove\n")
    options = VerbOptions("uneven.csv", learner="ridge")
    evaluation = cpa.evaluate_verbs("lexicon.json", options, known=2)
    assert [score.label for score in evaluation.classes if score.lines] == ["put"]
    assert "never tested, having no more than 2 verbs: say (2), remove (2)" in caplog.text


def test_resampled_errors_are_not_counted_as_verbs():
    write_classes("wrong.csv", CLASS_OF | {"stow": "say"})
    options = ["--classes", "wrong.csv", "--known", 2, "--learner", "ridge"]
    assert "Taken for  Times" in run_cpa("verbs", "evaluate", "lexicon.json", *options).out


def test_the_thesis_tables(monkeypatch):
    monkeypatch.setattr("cpa.verb_classes.protocols._RESAMPLINGS", 1)
    monkeypatch.setattr("cpa.verb_classes.methods._TUNING_FOLDS", 2)
    rows = ["verb,frame,freqcnt\n"]
    for verb, entry in cpa.read_lexicon("lexicon.json").verbs.items():
        rows += [f"{verb},{frame},{count}\n" for frame, count in entry.counts["frames"].items()]
    write("valex.csv", "".join(rows))

    comparison = cpa.compare_verbs(["lexicon.json", "valex.csv"], VerbOptions("classes.csv"))

    valex_results = [result for result in comparison.results if result.lexicon == "valex.csv"]
    assert {result.features for result in valex_results} == {"1"}
    gains = comparison.class_gains["set 2 over 1, all methods"]
    assert gains["remove"] > 0.2 > gains["say"]
    assert [size for size, _ in comparison.sample_sizes["svm"]] == [1, 2, 3, 4]
