"""Building, showing and merging frame lexicons."""

from pathlib import Path

import pytest
from conftest import example_lines, run_cpa, write

import cpa
from cpa import CpaError
from cpa.frames.lexicon import FrameLexicon

pytestmark = pytest.mark.slow


def test_a_lexicon_has_homographs_and_selected_prepositions_right():
    text = "They lay the table at six.\nThe dog lay in the sun.\nShe believes in luck.\n"
    cpa.build_frames([write("corpus.txt", text)], "lexicon.json")
    verbs = cpa.read_lexicon("lexicon.json").verbs
    assert {verb: entry.uses for verb, entry in verbs.items()} == {"lay": 1, "lie": 1, "believe": 1}
    assert verbs["lay"].counts["frames"] == {"24": 1}
    assert verbs["believe"].counts["frames"] == {"87": 1}


def test_a_treebanks_own_trees_are_used():
    rows = [
        "1-2\tblorpit\t_\t_\t_\t_\t_\t_",
        "1\tblorp\tblorp\tVERB\tVB\t_\t0\troot",
        "2\tit\tit\tPRON\tPRP\t_\t1\tobj",
        "2.1\tgo\tgo\tVERB\t_\t_\t_\t_",
    ]
    treebank = write("a.conllu", "".join(f"{row}\t_\t_\n" for row in rows))
    cpa.build_frames([treebank], "lexicon.json")
    assert [frame.frame for frame in cpa.show_frames("blorp", "lexicon.json").frames] == ["24"]


def test_parts_merge_to_exactly_the_whole():
    texts = [f"{line.text}\n" for line in example_lines()]
    for name, part in (("a", texts[:130]), ("b", texts[130:]), ("whole", texts)):
        cpa.build_frames([write(f"{name}.txt", "".join(part))], f"{name}.json")
    cpa.merge_frames(["b.json", "a.json"], "merged.json")
    assert Path("merged.json").read_bytes() == Path("whole.json").read_bytes()

    cpa.build_frames(["a.txt"], "other-seed.json", seed=1)
    with pytest.raises(CpaError, match="same parser and seed"):
        cpa.merge_frames(["b.json", "other-seed.json"], "merged.json")


def test_a_merge_with_an_older_lexicon_keeps_no_half_counted_table(caplog):
    corpus = write("corpus.txt", "The old man gave up. She said so.")
    cpa.build_frames([corpus], "new.json", verbs=write("verbs.txt", "give up\nsay"))
    assert "Never found" not in caplog.text

    without_surroundings = FrameLexicon(settings=cpa.read_lexicon("new.json").settings)
    without_surroundings.verbs["put"].uses = 3
    without_surroundings.verbs["put"].counts["frames"]["49"] = 3
    without_surroundings.save("old.json")

    cpa.merge_frames(["new.json", "new.json"], "same.json")
    assert cpa.read_lexicon("same.json").has_surroundings
    assert "0.1.0" not in caplog.text

    cpa.merge_frames(["new.json", "old.json"], "mixed.json")
    assert not cpa.read_lexicon("mixed.json").has_surroundings
    assert "0.1.0" in caplog.text
    with pytest.raises(CpaError, match="Did you mean 'say'"):
        cpa.show_frames("said", "mixed.json")


@pytest.fixture
def install_lexicon():
    """A lexicon in which `install` has one common frame and two rare ones."""
    sentences = ["They installed a pump."] * 18 + [
        "We installed the data onto a disk.",
        "It installs quickly during the night.",
    ]
    corpus = write("corpus.txt", "\n".join(sentences) + "\n")
    cpa.build_frames([corpus], "lexicon.json.gz", verbs=["install", "remove"])
    return "lexicon.json.gz"


def test_what_a_lexicon_counts(install_lexicon):
    profile = run_cpa("frames", "show", "instal", "--lexicon", install_lexicon, "--json").json
    frames = {
        frame["frame"]: (frame["count"], frame["prepositions"]) for frame in profile["frames"]
    }
    assert frames == {"24": (18, {}), "49": (1, {"onto": 1}), "22": (1, {})}
    assert profile["tenses"] == {"VVD": 19, "VVZ": 1}
    assert profile["adjuncts"] == {"during": 1, "quickly": 1}
    assert profile["arguments"]["object"]["pump"] == 18
    assert profile["frames"][0]["examples"] == ["They <installed> a pump."]
