from pathlib import Path

import numpy as np
import pytest
from conftest import run_cpa, write

import cpa
from cpa import VerbOptions
from cpa.frames.lexicon import FrameLexicon
from cpa.verb_classes.classes import read_classes
from cpa.verb_classes.clustering import unique_purity
from cpa.verb_classes.learners import LEARNERS, Learner, divergences
from cpa.verb_classes.methods import Method
from cpa.verb_classes.vectors import VerbVectors, verb_vectors

PROFILES = {
    "put": ({"24|": 4, "49|into": 6, "22|": 1}, ["box", "book", "cup"]),
    "remove": ({"24|": 4, "49|from": 6, "22|": 1}, ["stain", "lid", "tooth"]),
    "say": ({"104|": 6, "24|": 2, "87|to": 2}, ["word", "prayer", "name"]),
}
CLASS_OF = {f"{name}{letter}": name for name in PROFILES for letter in "abcdefgh"}


def add_verb(lexicon, verb, profiles, uses, random):
    entry = lexicon.verbs[verb]
    for name in random.choice(profiles, uses):
        frames, nouns = PROFILES[name]
        key = str(
            random.choice(list(frames), p=np.array(list(frames.values())) / sum(frames.values()))
        )
        entry.uses += 1
        for table, counted in (
            ("raw", key),
            ("frames", key.partition("|")[0]),
            ("tenses", "VVD"),
            ("arguments", f"object|{random.choice(nouns)}"),
        ):
            entry.counts[table][counted] += 1
        if not key.endswith("|"):
            entry.counts["prepositions"][key] += 1


@pytest.fixture(autouse=True)
def lexicon(folder):
    made, random = FrameLexicon(), np.random.default_rng(0)
    for verb, name in CLASS_OF.items():
        add_verb(made, verb, [name], 60 if verb == "puta" else 120, random)
    for verb, profiles, uses in (
        ("stow", ["put"], 100),
        ("both", ["put", "say"], 200),
        ("rare", ["say"], 3),
    ):
        add_verb(made, verb, profiles, uses, random)
    made.save("l.json")
    write(
        "classes.csv",
        "Verb;Class\n"
        + "".join(f"{verb};{name}\n" for verb, name in CLASS_OF.items())
        + "absent;say\n",
    )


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
    assert (
        cpa.evaluate_verbs("l.json", VerbOptions("classes.csv", "2", learner, reduction)).accuracy
        > 0.95
    )


def test_prepositions_tell_apart_what_bare_frames_cannot():
    assert cpa.evaluate_verbs("l.json", VerbOptions("classes.csv", "1", "svm")).accuracy < 0.85


def test_the_default_evaluation_names_thin_and_missing_verbs():
    found = run_cpa(
        "verbs", "evaluate", "l.json", "--classes", "classes.csv", "--json", "--html", "e.html"
    ).json
    assert (found["features"], found["accuracy"], found["macro_f1"]) == ("full", 1, 1)
    assert (found["learner"], found["unlisted"]) == ("auto", 2)
    assert (found["thin_evidence"], found["left_out"]) == (
        {"puta": 60},
        {"not in the lexicon": ["absent"]},
    )
    assert "error matrix" in Path("e.html").read_text()


@pytest.mark.parametrize("protocol", ["loo", "resample"])
def test_shuffled_classes_score_at_chance(protocol, monkeypatch):
    monkeypatch.setattr("cpa.verb_classes.protocols.RESAMPLINGS", 10)
    monkeypatch.setattr("cpa.verb_classes.methods._TUNING_FOLDS", 3)
    labels = np.random.default_rng(1).permutation(list(CLASS_OF.values()))
    write("shuffled.tsv", "verb\tclass\n" + "".join(map("{}\t{}\n".format, CLASS_OF, labels)))
    assert cpa.evaluate_verbs("l.json", VerbOptions("shuffled.tsv"), protocol).accuracy < 0.5


def method_over(values, labels, learner):
    return Method(learner, None, VerbVectors([], [], values, "full"), labels, pool=len(values))


def test_unlisted_verbs_help_where_few_are_known():
    random = np.random.default_rng(0)
    labels = np.arange(400) % 4
    values = random.normal(size=(400, 300)) + 3.5 * np.eye(300)[labels]
    right = {}
    for learner in ("ridge", "semi"):
        method, known = method_over(values, labels[:100], learner), np.arange(8)
        guesses = method.probabilities(method.tune(known), known, np.arange(8, 100))
        right[learner] = (guesses.argmax(axis=1) == labels[8:100]).mean()
    assert right["semi"] > right["ridge"] + 0.1


def test_the_training_verbs_weigh_the_learners():
    corners = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]])  # no straight line parts the classes
    values = corners[np.arange(40) % 4] + np.random.default_rng(0).normal(size=(40, 2)) / 10
    members = method_over(values, np.arange(40) % 2, "auto").tune(np.arange(40))
    assert {member.learner: member.weight for member in members}["svm"] > 0.9


@pytest.mark.parametrize("learner", ["maxent", "ridge", "semi"])
def test_a_class_gains_nothing_by_being_small(learner):
    """Or leave-one-out would give the answer away: the left-out verb's class is the smallest."""
    random, labels = np.random.default_rng(0), np.arange(600) % 10
    values = (random.normal(size=(600, 2000)) + 7 * np.eye(2000)[labels]) / 2000**0.5
    method, train = method_over(values, labels, learner), np.arange(1, 60)  # class 0 is one short
    guesses = method.probabilities(method.tune(train), train, np.arange(60, 600)).argmax(axis=1)
    assert (guesses == labels[60:]).mean() > 0.5
    assert (guesses == 0).mean() < 0.14


def test_a_test_verbs_class_plays_no_part():
    values, train = np.random.default_rng(0).normal(size=(30, 40)), np.arange(21)
    labels, found = np.arange(30) % 3, []
    for hidden in (0, 2):
        labels[21:] = hidden
        method = method_over(values, labels, "auto")
        found.append(method.probabilities(method.tune(train), train, np.arange(21, 30)))
    assert found[0] == pytest.approx(found[1])


def test_training_on_a_few_known_verbs_a_class():
    options = VerbOptions("classes.csv", learner="semi")
    found = cpa.evaluate_verbs("l.json", options, known=1)
    assert (found.protocol, found.known, found.accuracy) == ("resample", 1, 1)
    assert [c.lines for c in found.classes] == [7 * 30] * 3
    with pytest.raises(cpa.CpaError, match="largest class has 8 verbs"):
        cpa.evaluate_verbs("l.json", options, known=8)
    with pytest.raises(cpa.CpaError, match="for resampling"):
        cpa.evaluate_verbs("l.json", options, "loo", known=2)


def test_a_verbs_classes_do_not_depend_on_which_others_are_asked():
    alone, together = (
        cpa.classify_verbs("l.json", verbs, VerbOptions("classes.csv")).verbs[0].classes
        for verbs in (["both"], ["both", "stow"])
    )
    assert [c.probability for c in alone] == pytest.approx([c.probability for c in together])


def test_listed_verbs_are_each_classified_by_all_the_others():
    options = VerbOptions("classes.csv", "2", "ridge")
    everyone = cpa.classify_verbs("l.json", list(CLASS_OF), options).verbs
    assert {verb.verb: verb.classes[0].label for verb in everyone} == CLASS_OF
    alone = cpa.classify_verbs("l.json", ["puta"], options).verbs[0]
    assert alone.classes[0].probability == pytest.approx(everyone[0].classes[0].probability)


def test_a_listed_verbs_own_class_plays_no_part():
    write("wrong.csv", Path("classes.csv").read_text() + "stow;say\n")
    found = cpa.classify_verbs("l.json", ["stow"], VerbOptions("wrong.csv", "full", "knn"))
    assert found.verbs[0].classes[0].label == "put"


def test_classes_too_small_to_test_are_named(caplog):
    write("uneven.csv", "verb,class\nputa putb putc,put\nsaya sayb,say\nremovea removeb,remove\n")
    found = cpa.evaluate_verbs("l.json", VerbOptions("uneven.csv", learner="ridge"), known=2)
    assert [c.label for c in found.classes if c.lines] == ["put"]
    assert "never tested, having no more than 2 verbs: say (2), remove (2)" in caplog.text


def test_resampled_errors_are_not_counted_as_verbs():
    write("wrong.csv", Path("classes.csv").read_text() + "stow;say\n")
    arguments = ("--classes", "wrong.csv", "--known", 2, "--learner", "ridge")
    assert "Taken for  Times" in run_cpa("verbs", "evaluate", "l.json", *arguments).out


def test_a_class_of_rare_verbs_gets_no_cluster():
    write("three.csv", "verb,class\nputb putc putd,put\nsaya sayb sayc,say\nrare puta,rare\n")
    found = cpa.cluster_verbs("l.json", VerbOptions("three.csv", min_uses=100), runs=1)
    assert (len(found.clusters), found.unique_purity) == (2, 1)


def test_the_compiled_grid_agrees_with_refitting():
    random = np.random.default_rng(0)
    labels = np.arange(160) % 4
    values = random.normal(size=(160, 6)) * 0.3 + np.eye(6)[labels] * 0.5
    svm, arguments = LEARNERS["svm"], (values[:80], labels[:80], values[80:], labels[80:])
    assert np.abs(svm.right(*arguments) - Learner.right(svm, *arguments)).mean() < 2


def test_divergences():
    p, q = np.array([[0.5, 0.5]]), np.array([[0.25, 0.75]])
    assert divergences(p, q, "kl")[0, 0] == pytest.approx(0.1438, abs=1e-3)
    assert divergences(p, q, "js")[0, 0] == pytest.approx(0.0338, abs=1e-3)


def test_classify_ranks_classes_and_names_rare_verbs():
    found = cpa.classify_verbs("l.json", options=VerbOptions("classes.csv"))
    proposed = {verb.verb: {c.label for c in verb.classes if c.proposed} for verb in found.verbs}
    assert (proposed, found.too_rare) == ({"stow": {"put"}, "both": {"put", "say"}}, {"rare": 3})
    assert found.verbs[1].classes[0].frames[0] == "49 NP-PP into"


@pytest.mark.parametrize("method", ["spectral", "pairwise"])
def test_clustering(method):
    arguments = (
        "--classes",
        "classes.csv",
        "--method",
        method,
        "--runs",
        3,
        "--html",
        "map.html",
        "--json",
    )
    assert run_cpa("verbs", "cluster", "l.json", *arguments).json["unique_purity"] == 1
    assert ">removea</text>" in Path("map.html").read_text()


def test_unique_purity_counts_a_class_in_one_cluster_only():
    assert unique_purity([0, 0, 0, 1, 1, 2], list("aaaaab")) == pytest.approx(4 / 6)


def test_the_thesis_tables(monkeypatch):
    monkeypatch.setattr("cpa.verb_classes.protocols.RESAMPLINGS", 1)
    monkeypatch.setattr("cpa.verb_classes.methods._TUNING_FOLDS", 2)
    rows = (
        f"{v},{f},{n}\n"
        for v, e in cpa.read_lexicon("l.json").verbs.items()
        for f, n in e.counts["frames"].items()
    )
    found = cpa.compare_verbs(
        ["l.json", write("v.csv", "verb,frame,freqcnt\n" + "".join(rows))],
        VerbOptions("classes.csv"),
    )
    assert {r.features for r in found.results if r.lexicon == "v.csv"} == {"1"}
    gains = found.class_gains["set 2 over 1, all methods"]
    assert gains["remove"] > 0.2 > gains["say"]
    assert [size for size, _ in found.sample_sizes["svm"]] == [1, 2, 3, 4]


def test_table_4_1_ships():
    classes = read_classes()
    assert (len(classes.of_verb), len(classes.names), classes.of_verb["stash"]) == (
        204,
        17,
        ["9.1"],
    )


def test_the_baseline_is_the_commonest_class():
    uneven = [
        f"{verb};{name}" for verb, name in CLASS_OF.items() if name == "put" or verb[-1] < "c"
    ]
    found = cpa.evaluate_verbs(
        "l.json", VerbOptions(write("few.csv", "\n".join(["verb;class", *uneven])), learner="ridge")
    )
    assert (found.chance, found.baseline) == pytest.approx((1 / 3, 8 / 12))


def test_surroundings_are_features_but_the_verbs_own_name_is_not():
    sentences = [
        f"The old {noun} began to {verb} again. They {verb} about it."
        for verb in ("shout", "whisper", "grumble")
        for noun in ("man", "woman")
    ]
    cpa.build_frames([write("c.txt", "\n".join(sentences))], "built.json")
    built = cpa.read_lexicon("built.json")
    built.verbs["shout"].counts["links"]["with ccomp|shout"] += 1
    built.verbs["grumble"].counts["links"]["with ccomp|shout"] += 1
    names = verb_vectors(built, ["shout", "whisper", "grumble"]).names
    assert {
        "modifiers old",
        "neighbours 1 again",
        "tags before VBD TO",
        "links xcomp of begin",
    } <= set(names)
    assert "links with ccomp shout" not in names  # only one other verb has it


def test_a_merge_with_an_older_lexicon_keeps_no_half_counted_table(caplog):
    cpa.build_frames(
        [write("c.txt", "The old man gave up. She said so.")],
        "new.json",
        verbs=write("v.txt", "give up\nsay"),
    )
    assert "Never found" not in caplog.text
    old = cpa.read_lexicon("l.json")
    old.settings = cpa.read_lexicon("new.json").settings
    old.save("old.json")
    cpa.merge_frames(["new.json", "new.json"], "same.json")
    assert cpa.read_lexicon("same.json").has_surroundings and "0.1.0" not in caplog.text
    cpa.merge_frames(["new.json", "old.json"], "mixed.json")
    assert not cpa.read_lexicon("mixed.json").has_surroundings and "0.1.0" in caplog.text
    with pytest.raises(cpa.CpaError, match="Did you mean 'say'"):
        cpa.show_frames("said", "mixed.json")
