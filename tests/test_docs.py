import re
from pathlib import Path

import pytest
from conftest import write

import cpa

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.S)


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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([\w./-]+)#?([\w-]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
