"""The examples on the manual's pages run, and do what the pages say."""

from pathlib import Path

import pytest
from conftest import labels, write, write_example_lines
from manual import blocks, commands, run
from openpyxl import load_workbook

import cpa


@pytest.mark.slow
def test_the_dictionary_examples_run(workspace):
    write_example_lines("concordances/throw.tsv", 0, 40)
    write("labels/throw.tsv", *blocks("dictionary.md", "text"))
    write("labels/throw.ann.tsv", "id\tlabel\n1\t1\n")
    write("labels/throw.bob.tsv", "id\tlabel\n1\t2\n")
    *first, adopt = commands("dictionary.md")
    for command in first:
        run(command)
    published = Path("dictionary.json").read_text(encoding="utf-8")
    assert "strange shadows" in published and "the old man out" not in published
    assert Path("site/verb-throw.html").is_file() and Path("models/throw.context.npz").is_file()
    sheet = load_workbook("disputes.xlsx")
    sheet.active["B2"] = 3
    sheet.save("disputes.xlsx")
    run(adopt)
    assert labels(verb="throw")[0] == "3"


@pytest.mark.slow
def test_the_tagging_examples_run(workspace):
    write("news.txt", "The club threw a party for its members.\n")
    for command in commands("tagging.md"):
        run(command)
    assert "CpaPattern=11" in Path("tags.conllu").read_text(encoding="utf-8")
    names = {}
    exec("\n".join(blocks("tagging.md", "python")), names)
    assert list(names["frame"].predicted) == ["3", "9"] and names["doc"][1]._.cpa.pattern == "11"


@pytest.mark.slow
def test_the_examples_of_drawing_lines_run():
    sentences = (
        f"Cook {n} {verb} the sauce.\n" for n in range(300) for verb in ("stirred", "mixed")
    )
    write("corpus/kitchen.txt", "".join(sentences))
    for command in commands("files.md"):
        run(command)
    assert len(list(cpa.read_lines("concordances/stir.tsv"))) == 300
    assert len(list(cpa.read_lines("concordances/mix.tsv"))) == 250


@pytest.mark.slow
def test_the_library_examples_run():
    names = {}
    exec("\n".join(blocks("library.md", "python")), names)
    assert names["model"].verb == "throw"
    assert 0 < names["selector"].support_.sum() <= 5


def test_the_example_of_own_nouns_and_types_works():
    types, nouns = blocks("linguistics.md", "text")
    write("types.tsv", types)
    write("nouns.tsv", nouns)
    lexicon = cpa.SemanticLexicon.from_folder(Path())
    for noun in ("spurtle", "grater"):
        assert {"Utensil", "Device"} <= lexicon.word_meaning(noun).main_types
