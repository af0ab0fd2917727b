"""The pages agree with each other, and with the code that they describe."""

import re
import runpy
import tomllib

import pytest
from manual import DOCS, ROOT, text_of

PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]


def anchors(page):
    """The anchors that Markdown makes of a page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            assert anchor in anchors(target)


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    listed = re.findall(r"(?m)^\| \[.*\]\(docs/(.*)\) \|", readme)
    assert sorted(listed) == sorted(page.name for page in DOCS.glob("*.md"))


def test_the_reference_is_up_to_date():
    made = runpy.run_path(str(DOCS / "make_reference.py"))["reference"]()
    if made != text_of("reference.md"):  # not an assertion, whose diff of the page would be slow
        pytest.fail("docs/reference.md is out of date. Run `python docs/make_reference.py`.")


def test_the_table_of_packages_has_the_layers_that_are_checked():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    layers = settings["tool"]["importlinter"]["contracts"][0]["layers"]
    table = text_of("contributing.md").split("| Packages | Job |")[1].split("\n\n")[0]
    rows = [re.findall(r"\w+", cell) for cell in re.findall(r"(?m)^\| (.*?) \|", table)]
    assert rows == [layer.split(" | ") for layer in layers]
