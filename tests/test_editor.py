from pathlib import Path

import pytest
from conftest import labels, rows_of, run_cpa, users_files, write, write_example_lines

import cpa
from cpa.io.tables.writing import write_table
from cpa.reports.workspace import workspace_report

ANN, BOB = "id\tlabel\na\t1\nb\t2\nc\t1\nd\t2\n", "id,label\na,1\nb,1\nc,u\nd,2\n"


@pytest.fixture
def annotated(stir):
    sentences = [
        "I <stir> soup.",
        "We <stir> up trouble.",
        "Nothing <stirs>.",
        "He <stirs> up hate.",
    ]
    rows = "".join(f"{own}\t{text}\n" for own, text in zip("abcd", sentences, strict=True))
    write("concordances/stir.tsv", "id\tsentence\n" + rows)
    write("labels/stir.ann.tsv", ANN)
    write("labels/stir.bob.csv", BOB)


def test_check_does_every_verb_and_goes_on_past_a_broken_one(stir):
    assert run_cpa("check").out == "No problems found in 1 verb.\n"
    write("entries/mix.txt", "1. [[Human]] mix [[Stoff]]\n")
    write("concordances/blend.xlsx", b"PK\x03\x04 damaged")
    write("labels/notes.txt", "to do")
    run = run_cpa("check", "--json")
    found = {own["verb"]: [p["code"] for p in own["problems"]] for own in run.json["verbs"]}
    assert found == {"blend": ["unreadable"], "mix": ["unknown-type", "unused-file"], "stir": []}
    assert run.code == 1


@pytest.mark.parametrize("model", ["context", "U1"])
def test_train_does_every_verb_and_goes_on_past_a_broken_one(workspace, model):
    write_example_lines("concordances/throw.tsv", 0, 12)
    write("concordances/blend.xlsx", b"PK\x03\x04 damaged")
    write("concordances/mix.tsv", "id\tsentence\na\tI <mix> paint.\n")
    run = run_cpa("train", "--model", model, "--json")
    assert [own["verb"] for own in run.json["verbs"]] == ["throw"] and run.code == 1
    assert (list(run.json["failed"]), list(run.json["skipped"])) == (["blend"], ["mix"])
    assert Path(f"models/throw.{model}.npz").is_file()


def test_the_table_shows_labels_annotators_findings_and_the_model(annotated):
    def work():
        return workspace_report(cpa.cover_workspace())[1].rows[0]

    assert work() == ("stir", 4, 0, "50% of 4, kappa 0.20", "none", "none")
    Path("labels/stir.ann.tsv").rename("labels/stir.tsv")
    cpa.train("stir")
    assert work()[2:4] == (4, "50% of 4, kappa 0.20") and work()[5] == "current"
    write("labels/stir.tsv", ANN.replace("a\t1", "a\t7"))
    assert work()[4].startswith("1 error") and work()[5] == "out of date"
    write("models/stir.context.npz", "damaged")
    assert work()[5] == "unusable"
    Path("entries/stir.txt").unlink()
    status = cpa.cover_workspace().status["stir"]
    assert (status.lines, status.labelled) == (4, 4)


def test_label_files_with_only_ids_are_joined_to_the_lines(annotated):
    Path("labels/stir.ann.tsv").rename("labels/stir.tsv")
    write("final.tsv", "id\tlabel\talso\nb\t2\t1\nc\tu\t\n")
    found = cpa.agree(["labels/stir.tsv", "labels/stir.bob.csv"], adjudicated="final.tsv")
    assert [own.text for own in found.disagreements] == [
        "We <stir> up trouble.",
        "Nothing <stirs>.",
    ]
    assert [(own.best, own.acceptable) for own in found.accuracy] == [(0.5, 0.5), (0.5, 1)]

    files = [write("in/ann.tsv", ANN), write("in/bob.csv", BOB)]
    assert cpa.agree(files, verb="stir").lines == 4
    with pytest.raises(cpa.CpaError, match="--verb"):
        cpa.agree(files)


@pytest.mark.parametrize("name", ["final.xlsx", "final.csv"])
def test_an_adjudicated_sheet_is_adopted_in_one_step(annotated, name):
    cpa.agree(["labels/stir.ann.tsv", "labels/stir.bob.csv"], "disputes.tsv")
    rows = rows_of("disputes.tsv")
    rows[0]["label"] = "2.f"
    write_table(Path(name), list(rows[0]), [list(row.values()) for row in reversed(rows)])
    found = run_cpa("adopt", "stir", name, "--json").json
    assert (found["adjudicated"], found["unanimous"], found["undecided"]) == (1, 2, ["c"])
    assert labels() == ["1", "2.f", "", "2"] and labels("bob") == ["1", "1", "u", "2"]
    assert cpa.adopt("stir", name).changed == 0
    cpa.undo("stir")
    assert labels() == [""] * 4


def test_agreed_labels_do_not_overrule_the_main_ones(annotated):
    write("labels/stir.tsv", "id\tlabel\na\tu\n")
    cpa.adopt("stir", write("final.tsv", "id\tlabel\nb\t2\n"))
    assert labels() == ["u", "2", "", "2"]


@pytest.mark.parametrize(
    ("sheet", "advice"),
    [
        ("id\tlabel\nb\t9\n", "'9' of id b names no pattern"),
        ("id\tlabel\nb\t2\nz\t1\n", "id z is not among the lines"),
        ("id\tlabel\tsentence\nb\t2\tShe <threw> it.\n", "id b is not among the lines"),
        ("id\tlabel\nb\t\n", "no row has a label"),
        ("id\tverdict\nb\t2\n", "columns `id` and `label`"),
    ],
)
def test_a_faulty_sheet_changes_nothing(annotated, sheet, advice):
    write("final.tsv", sheet)
    before = users_files()
    with pytest.raises(cpa.CpaError, match=advice):
        cpa.adopt("stir", "final.tsv")
    assert users_files() == before


def test_an_unfinished_verb_is_not_taken_for_a_misspelt_one():
    write("entries/rake.tsv", "number\tpattern\n1\t[[Human]] rake [[Stuff]]\n")
    write("concordances/bake.tsv", "id\tsentence\n1\tShe <baked> a cake.\n")
    skipped = cpa.cover_workspace().skipped
    assert skipped["rake"].startswith("it has no lines yet")
    assert skipped["bake"].startswith("it has no entry yet")
