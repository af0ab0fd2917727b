"""Files written by release 0.1.0 open whole."""

import shutil
from pathlib import Path

import pytest
from conftest import EXAMPLE_ENTRY, example_lines, give, labels, rows_of, users_files, values

import cpa

RELEASED = Path(__file__).parents[1] / "released" / "0.1.0"
LABELS = ["6", "11", "1", "1.a", "6"]
NOTES = ['"sure"', '"opens', 'closes"', '=1+1 ""', "'-2"]


@pytest.mark.parametrize("name", ["T1", "context"])
@pytest.mark.slow
def test_models_predict_as_well_as_they_did(name):
    model, lines = cpa.load_model(RELEASED / f"throw.{name}.npz"), example_lines()[50:150]
    then = [row["predicted"] for row in rows_of(RELEASED / f"predicted.{name}.tsv")]
    now = [prediction.label for prediction in model.predict(lines)]
    right = [
        sum(g == x.label.partition(".")[0] for g, x in zip(own, lines, strict=True))
        for own in (then, now)
    ]
    assert model.parser.name == "en_core_web_md"
    assert right[1] >= right[0] - 2
    assert (
        len(
            cpa.explain(
                "throw", "He threw it away.", model=RELEASED / f"throw.{name}.npz"
            ).model.nearest
        )
        == 3
    )


def test_a_frame_lexicon_and_an_entry():
    profile = cpa.show_frames("throw", RELEASED / "frames.json.gz")
    assert profile.uses == sum(frame.count for frame in profile.frames) > 80
    assert cpa.read_entry(RELEASED / "throw.entry.json").rows == cpa.read_entry(EXAMPLE_ENTRY).rows


def test_unquoted_tables_are_read_changed_and_put_back():
    shutil.copytree(RELEASED / "workspace", ".", dirs_exist_ok=True)
    before = users_files()
    ids = list(values(verb="throw"))
    assert labels(verb="throw") == labels("notes", "throw") == LABELS
    assert [p.implicature for p in cpa.show("throw").patterns[:2]] == ['"flings it', 'aims it"']

    cpa.renumber("throw", "1", "20")
    give({ids[0]: "7"}, "notes", "throw")
    assert labels("notes", "throw") == ["7", "11", "20", "20.a", "6"]
    assert list(values("note", "notes", "throw").values()) == NOTES
    assert [row["note"] for row in rows_of("labels/throw.notes.tsv")][:3] == NOTES[:3]

    cpa.undo("throw", cpa.Inputs(annotator="notes"))
    cpa.undo("throw")
    assert users_files() == before


def test_a_released_sample_grows_in_its_own_dialect():
    sample = Path(shutil.copy(RELEASED / "workspace/concordances/throw.tsv", "sample.tsv"))
    before = sample.read_bytes()
    Path("more.txt").write_text('He called, "Throw it here," and waited.\n')
    cpa.concordance("throw", ["more.txt"], sample, add=1, all_forms=True)
    assert sample.read_bytes().startswith(before)
    assert [x.text for x in cpa.read_lines(sample)][-1] == 'He called, "Throw it here," and waited.'
