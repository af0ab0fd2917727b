"""Nothing private is published, and no text from the workspace becomes markup."""

import zipfile
from pathlib import Path

import docx
import pytest
from browsing import browser  # noqa: F401
from conftest import users_files, write
from playwright.sync_api import expect
from small_dictionary import LINES, published_examples, published_senses, write_stir

import cpa

pytestmark = pytest.mark.slow

HOSTILE = "</script><img src=x onerror=document.title='hacked'> {{ 7*7 }} &amp; ]]>"
HOSTILE_LINE = "The cook stirred the <script>document.title='hacked'</script> \ufffe soup."


def test_nothing_else_leaves_the_workspace():
    write_stir()
    write("labels/stir.tsv", "id\tlabel\tnote\ngood\t1\tSECRET note\n")
    write("labels/stir.SECRET.tsv", "id\tlabel\ngood\t2\n")
    for name in ("out/site", "out/d.docx", "out/d.json"):
        cpa.publish(name)
    with zipfile.ZipFile("out/d.docx") as word:
        published = [*users_files("out").values(), *map(word.read, word.namelist())]
    assert any(b"porridge" in data for data in published)
    for private in (b"secret", b"zbigniew", Path.cwd().name.encode()):
        assert not any(private.lower() in data.lower() for data in published)


def write_hostile_stir():
    entry = f"number\tpattern\timplicature\n1\t[[Human]] stir [[Food]] {HOSTILE}\t\x01{HOSTILE}\n"
    write_stir({"a": ("1", HOSTILE_LINE), "b": LINES["none"]}, entry)


def test_hostile_text_stays_text_in_dmlex_and_word():
    write_hostile_stir()
    shown = HOSTILE_LINE.replace("\ufffe", " ")
    assert published_examples() == [[shown.replace("   ", " ")]]  # DMLex has single spaces
    assert published_senses()[0]["definitions"][0]["text"] == HOSTILE

    cpa.publish("d.docx", title=HOSTILE)
    paragraphs = [paragraph.text for paragraph in docx.Document("d.docx").paragraphs]
    title, _verb, _basis, pattern, implicature, example = paragraphs
    assert title == implicature == HOSTILE and example == shown
    assert pattern.startswith(f"1\t[[Human]] stir [[Food]] {HOSTILE}")


def test_hostile_text_stays_text_in_the_site(browser):  # noqa: F811
    write_hostile_stir()
    cpa.publish("site", title=HOSTILE)
    page = browser.new_context(bypass_csp=True).new_page()  # the escaping must hold by itself
    for name in ("verb-stir.html", "type-food.html", "index.html?q=stir"):
        page.goto(f"{Path('site').resolve().as_uri()}/{name}")
        expect(page.locator("main")).to_contain_text(f"stir [[Food]] {HOSTILE}")
        assert page.title().endswith(HOSTILE) and not page.locator("img, article script").count()
