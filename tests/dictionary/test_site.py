"""The dictionary as a static site."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from browsing import browser  # noqa: F401
from conftest import run_cpa, users_files, write
from lxml import html
from playwright.sync_api import expect
from small_dictionary import (
    write_stir,
)

import cpa
from cpa.dictionary.site import page_name


@pytest.mark.slow
@pytest.mark.parametrize("hosted", [False, True])
def test_a_reader_goes_from_a_search_to_a_pattern_to_a_type(browser, hosted):  # noqa: F811
    write_stir()
    published = run_cpa("publish", "-o", "www/site", "--json").json
    assert published["without_examples"] == {"stir": ["3"]}
    handler = partial(SimpleHTTPRequestHandler, directory="www")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        root = (
            f"http://127.0.0.1:{server.server_port}" if hosted else Path("www").resolve().as_uri()
        )
        page = browser.new_page()
        complaints = []
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(f"{root}/site/types.html")
        page.get_by_role("searchbox").fill("porridge")
        page.keyboard.press("Enter")
        expect(page.get_by_role("status")).to_have_text("1 result")
        page.get_by_role("searchbox").fill("stirred trouble")
        page.get_by_role("link", name="stir 2").click()
        expect(page.locator("article:target .flag")).to_have_text("phrasal verb")
        expect(page.locator("#p1 .nouns")).to_contain_text("porridge")
        page.get_by_role("link", name="Food").click()
        expect(page.locator(".uses li")).to_contain_text(["stir 1"])
        expect(page.locator(".nouns")).to_contain_text("soup")
        server.shutdown()
    assert not complaints


@pytest.mark.slow
def test_every_link_of_the_example_site_leads_somewhere(workspace):
    cpa.publish("site")
    pages = {path.name: html.parse(path).getroot() for path in Path("site").glob("*.html")}
    links = {link for page in pages.values() for _, _, link, _ in page.iterlinks()}
    assert len(links) > 40
    for name, _, anchor in (link.partition("#") for link in links if link[0] != "#"):
        assert name == "data:," or Path("site", name).is_file()
        assert not anchor or pages[name].get_element_by_id(anchor) is not None


def test_page_names_are_safe_and_distinct():
    names = [page_name("verb", verb) for verb in ("co-opt", "co opt", "../é", "../è", "x" * 999)]
    assert len(set(names)) == 5
    assert all(name.isascii() and "/" not in name and len(name) < 99 for name in names)


@pytest.mark.slow
def test_a_site_replaces_only_its_own_unchanged_files():
    write_stir()
    write("entries/mix.txt", "1. [[Human]] mix [[Stuff]]\n")
    write("site/CNAME", "mine")
    write("site/verb-forms.html", "mine")
    cpa.publish("site")
    first = users_files("site")
    cpa.publish("site")
    assert users_files("site") == first

    cpa.publish("site", ["stir"])
    assert "verb-mix.html" in first and not Path("site/verb-mix.html").exists()
    assert Path("site/CNAME").exists() and Path("site/verb-forms.html").exists()

    for name in ("dictionary.css", "verb-stir.html", "verb-mix.html"):
        write(f"site/{name}", "my own work")
        before = users_files("site")
        with pytest.raises(cpa.CpaError, match="--force"):
            cpa.publish("site")
        assert users_files("site") == before
        cpa.publish("site", force=True)
        assert users_files("site") == first
