import json
import os
import shutil
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import docx
import pytest
from conftest import run_cpa, users_files, write
from lxml import html
from playwright.sync_api import expect, sync_playwright

import cpa
from cpa.dictionary.site import page_name

ENTRY = (
    "number\tpattern\timplicature\tremark\n"
    "1\t[[Human]] stir [[Food]]\t[[Human]] mixes [[Food]] with a spoon\tSECRET remark\n"
    "2\tpv [phrasal verb] [[Human]] stir {up} [[Eventuality]]\t[[Human]] causes trouble\t\n"
    "3\t[[Human]] stir [NO OBJ]\t[[Human]] moves a little\t\n"
)
LINES = {
    "good": ("1", "The cook <stirred> the soup with a wooden spoon."),
    "twin": ("1", "The cook <stirred> the soup with a wooden spoon!"),
    "other": ("1", "My father <stirs> his porridge slowly every morning."),
    "third": ("1", "A waiter was <stirring> the sauce in a large pan."),
    "pronoun": ("1", "However, they <stirred> it."),
    "fragment": ("1", "and <stirred> the stew (see Table"),
    "rare": ("1", "Zbigniew <stirred> the mucilaginous bouillabaisse lugubriously."),
    "figure": ("1.f", "The minister <stirred> the political soup again today."),
    "trouble": ("2", "The students <stirred> up trouble in the town."),
    "none": ("u", "The music <stirred> the SECRET crowd deeply."),
    "noun": ("x", "The news caused a SECRET <stir> in the town."),
}
HOSTILE = "</script><img src=x onerror=document.title='hacked'> {{ 7*7 }} &amp; ]]>"


def lay_out(lines=LINES, entry=ENTRY):
    write("entries/stir.tsv", entry)
    rows = (f"{own}\t{label}\t{text}\tSECRET source\n" for own, (label, text) in lines.items())
    write("concordances/stir.tsv", "id\tlabel\tsentence\tsource\n" + "".join(rows))


def text_of(name):
    return LINES[name][1].replace("<", "").replace(">", "")


def senses(**options):
    cpa.publish("out.json", **options)
    return json.loads(Path("out.json").read_bytes())["entries"][0]["senses"]


def examples(**options):
    return [[own["text"] for own in sense["examples"]] for sense in senses(**options)]


@pytest.fixture(scope="module")
def browser():
    names = os.environ.get("CPA_BROWSER", "chromium"), "chromium-browser", "google-chrome"
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, names)), None)
        yield playwright.chromium.launch(executable_path=path)


def test_examples_are_whole_plain_distinct_norms():
    lay_out()
    first, second, third = examples()
    assert {text[:-1] for text in first} == {text_of(n)[:-1] for n in ("good", "other", "third")}
    assert (second, third) == ([text_of("trouble")], [])
    every = examples(examples=20)[0]
    assert len(every) == 5 and {text_of("fragment"), text_of("figure")}.isdisjoint(every)
    reported = cpa.cover("stir").patterns[0].examples
    assert [own.replace("<", "").replace(">", "") for own in reported] == first


def test_labelled_norms_come_before_matched_lines():
    lay_out({name: (label * (name == "rare"), text) for name, (label, text) in LINES.items()})
    assert examples()[0][0] == text_of("rare")


@pytest.mark.parametrize("label", ["u", "2", "1.f", "?"])
def test_a_sentence_labelled_otherwise_is_never_used(label):
    unlabelled = {"good": ("", LINES["good"][1]), "other": LINES["other"]}
    lay_out(unlabelled)
    assert text_of("good") in examples()[0]
    lay_out(unlabelled | {"copy": (label, LINES["good"][1])})
    assert examples()[0] == [text_of("other")]


def test_pins_and_rejections_hold_everywhere():
    lay_out(LINES | {"copy": LINES["other"]})
    marks = "pronoun\t\tPin \ngood\t\treject\ntwin\t\treject\nother\t\trejected\nnone\t\tpin\n"
    write("labels/stir.tsv", "id\tlabel\texample\n" + marks)
    assert examples()[0] == [text_of("pronoun"), text_of("third"), text_of("rare")]
    assert cpa.cover("stir").patterns[0].examples[0] == LINES["pronoun"][1]
    assert "SECRET" not in Path("out.json").read_text()

    write("labels/stir.tsv", "id\tlabel\texample\ngood\t\trejcet\n")
    assert [problem.code for problem in cpa.check("stir").problems] == ["unknown-example-mark"]
    with pytest.raises(cpa.CpaError, match="id good is 'rejcet'"):
        cpa.publish("out.json")


def test_dmlex_has_a_sense_for_each_pattern_and_says_what_shares_rest_on():
    lay_out()
    sense = senses()[1]
    assert (sense["id"], sense["labels"]) == ("stir.2", ["phrasal verb"])
    assert {own["definitionType"]: own["text"] for own in sense["definitions"]} == {
        "implicature": "[[Human]] causes trouble",
        "pattern": "[[Human]] stir {up} [[Eventuality]]",
        "share": "10%. Shares rest on the labels of 10 corpus lines. "
        "No pattern was found for 1 of them.",
    }
    (example,) = sense["examples"]
    markers = example["headwordMarkers"] + example["collocateMarkers"]
    words = [example["text"][own["startIndex"] : own["endIndex"]] for own in markers]
    assert words == ["stirred", "students", "trouble"]

    lay_out(LINES | {"good": ("", LINES["good"][1])})
    share = senses()[0]["definitions"][-1]["text"]
    assert share.startswith(
        "About 80%. Shares are estimates from 10 corpus lines: 9 labelled, and 1"
    )
    Path("concordances/stir.tsv").unlink()
    assert [own["definitionType"] for own in senses()[0]["definitions"]] == [
        "implicature",
        "pattern",
    ]


def test_nothing_else_leaves_the_workspace():
    lay_out()
    write("labels/stir.tsv", "id\tlabel\tnote\ngood\t1\tSECRET note\n")
    write("labels/stir.SECRET.tsv", "id\tlabel\ngood\t2\n")
    for name in ("out/site", "out/d.docx", "out/d.json"):
        cpa.publish(name)
    with zipfile.ZipFile("out/d.docx") as word:
        published = [*users_files("out").values(), *map(word.read, word.namelist())]
    assert any(b"porridge" in data for data in published)
    for private in (b"secret", b"zbigniew", Path.cwd().name.encode()):
        assert not any(private.lower() in data.lower() for data in published)


def test_hostile_text_stays_text(browser):
    entry = f"number\tpattern\timplicature\n1\t[[Human]] stir [[Food]] {HOSTILE}\t\x01{HOSTILE}\n"
    line = "The cook stirred the <script>document.title='hacked'</script> \ufffe soup."
    lay_out({"a": ("1", line), "b": LINES["none"]}, entry)
    shown = line.replace("\ufffe", " ")
    for name in ("site", "d.docx"):
        cpa.publish(name, title=HOSTILE)
    assert examples() == [[shown]] and senses()[0]["definitions"][0]["text"] == HOSTILE
    paragraphs = [own.text for own in docx.Document("d.docx").paragraphs]
    assert paragraphs[0] == paragraphs[4] == HOSTILE and paragraphs[5] == shown
    assert paragraphs[3].startswith(f"1\t[[Human]] stir [[Food]] {HOSTILE}")

    page = browser.new_context(bypass_csp=True).new_page()  # the escaping must hold by itself
    for name in ("verb-stir.html", "type-food.html", "index.html?q=stir"):
        page.goto(f"{Path('site').resolve().as_uri()}/{name}")
        expect(page.locator("main")).to_contain_text(f"stir [[Food]] {HOSTILE}")
        assert page.title().endswith(HOSTILE) and not page.locator("img, article script").count()


@pytest.mark.parametrize("hosted", [False, True])
def test_a_reader_goes_from_a_search_to_a_pattern_to_a_type(browser, hosted):
    lay_out()
    assert run_cpa("publish", "-o", "www/site", "--json").json["without_examples"] == {
        "stir": ["3"]
    }
    handler = partial(SimpleHTTPRequestHandler, directory="www")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        root = (
            f"http://127.0.0.1:{server.server_port}" if hosted else Path("www").resolve().as_uri()
        )
        page, complaints = browser.new_page(), []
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
        expect(page.locator("tbody tr")).to_contain_text(["stir 1"])
        expect(page.locator(".nouns")).to_contain_text("soup")
        server.shutdown()
    assert not complaints


def test_every_link_of_the_example_site_leads_somewhere(workspace):
    cpa.publish("site")
    pages = {path.name: html.parse(path).getroot() for path in Path("site").glob("*.html")}
    links = {link for page in pages.values() for _, _, link, _ in page.iterlinks()}
    assert len(links) > 40
    for name, _, anchor in (link.partition("#") for link in links if link[0] != "#"):
        assert name == "data:," or Path("site", name).is_file()
        assert not anchor or pages[name].get_element_by_id(anchor) is not None


def test_page_names_are_safe_and_distinct():
    names = [page_name("verb", own) for own in ("co-opt", "co opt", "../é", "../è", "x" * 999)]
    assert len(set(names)) == 5 and all(n.isascii() and "/" not in n and len(n) < 99 for n in names)


def test_a_site_replaces_only_its_own_unchanged_files():
    lay_out()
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


@pytest.mark.parametrize(
    ("output", "advice"),
    [(".", "folder of its own"), ("labels", "folder of its own"), ("d.pdf", r"\.docx"), ("mine.docx", "--force"), ("mine", "needs a folder")],
)  # fmt: skip
def test_bad_outputs_are_refused(output, advice):
    lay_out()
    write("mine.docx", "work")
    write("mine", "work")
    before = users_files()
    with pytest.raises(cpa.CpaError, match=advice):
        cpa.publish(output)
    assert users_files() == before


def test_labels_that_have_lost_their_patterns_are_not_published():
    lay_out()
    cpa.check("stir")
    write("entries/stir.tsv", ENTRY.replace("\n1\t", "\n9\t").replace("\n2\t", "\n1\t"))
    with pytest.raises(cpa.CpaError, match="renumber"):
        cpa.publish("site")
    assert not Path("site").exists()


def test_readers_get_types_in_full_and_no_mark_for_the_editor():
    pattern, meaning = "see comment [[Inst]] stir [[Stuf | phys obj 2]]", "[[Inst]] mixes [[Stuf]]"
    write("entries/stir.tsv", f"number\tpattern\timplicature\n1\t{pattern}\t{meaning}\n")
    assert [own["text"] for own in senses()[0]["definitions"]] == [
        "[[Institution]] mixes [[Stuff]]",
        "[[Institution]] stir [[Stuff | Physical Object 2]]",
    ]


def test_remarks_change_no_pattern_and_reach_no_reader():
    plain = "[idiom] [[Human]] stir [[Stuff]] {up}"
    pattern = "[Note: rare?] [idiom] [[Human]] stir [[Stuff]] [comment: or [[Food]], ask] {up}"
    assert cpa.parse_pattern(pattern) == cpa.parse_pattern(plain)
    assert not cpa.parse_pattern(pattern).problems
    meaning = "[[Human]] mixes [[Stuff]] [TODO: reword]"
    write("entries/stir.tsv", f"number\tpattern\timplicature\n1\t{pattern}\t{meaning}\n")
    assert [own["text"] for own in senses()[0]["definitions"]] == [
        "[[Human]] mixes [[Stuff]]",
        "[[Human]] stir [[Stuff]] {up}",
    ]


def test_an_unknown_type_is_not_published_in_silence():
    write("entries/stir.tsv", "number\tpattern\n1\t[[Humna]] stir [[Food]]\n")
    assert "unknown type 'Humna'" in run_cpa("publish", "-o", "out.json").err


def test_nouns_are_listed_under_their_headwords():
    nouns = {"leaves": "leaf", "species": "species", "eggs": "egg", "teeth": "tooth"}
    lines = {noun: ("1", f"The cook <stirred> these {noun} with a spoon.") for noun in nouns}
    lay_out(lines, "number\tpattern\n1\t[[Human]] stir [[Anything]]\n")
    marked = [own["collocateMarkers"][-1] for own in senses(examples=9)[0]["examples"]]
    assert "leaf" in {own["lemma"] for own in marked} <= set(nouns.values())
    cpa.publish("site")
    assert " ".join(sorted(nouns.values())) in Path("site/search-index.js").read_text()


def test_a_negative_number_of_examples_is_refused():
    lay_out()
    with pytest.raises(cpa.CpaError, match="0 or more"):
        cpa.publish("out.json", examples=-1)


def test_a_label_without_a_pattern_is_not_counted_in_silence():
    lay_out(LINES | {"good": ("11", LINES["good"][1])})
    assert "label 11 has no pattern" in run_cpa("publish", "-o", "out.json").err
