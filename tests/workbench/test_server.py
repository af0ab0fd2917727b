"""The server answers only its own page, and no text from a file becomes markup there."""

# ruff: noqa: F811

import time
from pathlib import Path

import pytest
from browsing import browser, open_page  # noqa: F401
from conftest import run_cpa, write
from playwright.sync_api import expect
from workbench.annotating import (
    LABELS,
    serve,  # noqa: F401
    stored,
)

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)></script><script>alert(2)</script>"


def test_the_server_stores_a_label_and_its_worker_suggests_with_no_browser(serve):
    with serve("throw", "--encoder", "none").client() as client:
        lines = client.get("lines").json()["lines"]
        seen = {"id": lines[0]["id"], "key": lines[0]["key"], "previous": ""}
        client.post("mark", json={"column": "label", "lines": [seen], "value": "u"})
        assert stored() == {"1": "u"}
        while not (suggestions := client.get("reports/suggestions").json()):
            assert client.get("status").json()["worker_error"] == ""
            time.sleep(0.2)
    assert len(suggestions["lines"]) == len(lines)


def test_the_server_answers_only_its_own_page_in_which_text_stays_text(serve, open_page):
    LABELS.unlink()
    lines = f"label\tleft\tnode\tright\tsource\n{MARKUP}\tHe \tthrew\t {MARKUP}\t{MARKUP}\n"
    write("concordances/throw.tsv", lines)
    write(
        "entries/throw.tsv", f"number\tpattern\timplicature\n1\t[Human] throw {MARKUP}\t{MARKUP}\n"
    )
    server = serve("throw", "--encoder", "none")

    def status(path="/api/throw/labels", **headers):
        with server.client() as client:
            return client.get(server.origin + path, headers=headers).status_code

    assert server.origin.startswith("http://127.0.0.1:")
    assert status(origin=server.origin) == status(f"/page/{server.token}/main.js") == 200
    assert status(**{"x-token": "guess"}) == status("/") == status("/page/guess/main.js") == 403
    assert status(host="other.example") == status(origin="http://other.example") == 403
    assert run_cpa("coverage", "throw", "--by", "source", "--html", "c.html").code == 0
    for page in map(open_page, (server.address, Path("c.html").resolve().as_uri())):
        expect(page.locator(".right:not(th)").first).to_contain_text("<img src=x onerror=alert(1)>")
        expect(page.locator("img")).to_have_count(0)
