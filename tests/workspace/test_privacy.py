"""Nothing private is in a file that is published or sent on."""

import zipfile
from pathlib import Path

import pytest
from chat_model import asked_in, chat_server, prompt_of
from conftest import EXAMPLE_ENTRY, example_lines, give, run_cpa, write

import cpa

MARKER = "zqprivate"
IMPLIED = "the thing is then lost"


def everything_in(path):
    """The text of a file, of a folder's files, or of an archive's members."""
    if path.is_dir():
        return "".join(everything_in(inside) for inside in path.iterdir())
    data = path.read_bytes()
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            data = b"".join(archive.read(name) for name in archive.namelist())
    return data.replace(b"\0", b"").decode("latin-1")


def write_marked_workspace():
    rows = ["number\tpattern\timplicature\tsecondary\tnotes\tchecked by\tsecondary implicature\n"]
    for row in cpa.read_entry(EXAMPLE_ENTRY).rows:
        rows.append(
            f"{row.number}\t{row.text} [comment: {MARKER}a]\t{row.implicature} [todo: {MARKER}b]\t"
            f"{MARKER}c\t{MARKER}d\t{MARKER}e\t{IMPLIED} [note: {MARKER}f]\n"
        )
    rows.append(f"90\t[[Human]] throw {{{MARKER}g}}\t{MARKER}h\t\t\t\t\n")
    write("entries/throw.tsv", "".join(rows))
    lines = example_lines(40)
    cells = (f"{x.id}\t{x.label}\t{x.left}\t{x.node}\t{x.right}\t{MARKER}i\n" for x in lines)
    write("concordances/throw.tsv", "id\tlabel\tleft\tnode\tright\tremark\n" + "".join(cells))
    cpa.renumber("throw", 90, 1, merge=True)
    give({line.id: f"{MARKER}j" for line in lines}, verb="throw", column="note")
    give({line.id: line.label for line in lines}, f"{MARKER}k", "throw")


@pytest.mark.slow
def test_a_marker_in_every_private_field_is_in_no_published_or_sent_file():
    write_marked_workspace()
    write("text.txt", "She threw the old boots away. He threw a stone at the crow.\n")
    for name in ("site", "book.docx", "dmlex.json"):
        cpa.publish(f"sent/{name}")
    for name in ("by-entry.tsv", "by-entry.conllu"):
        cpa.tag(["text.txt"], f"sent/{name}")
    for command in (
        ["coverage", "throw", "--html", "sent/coverage.html"],
        ["coverage", "--html", "sent/workspace.html"],
        ["train", "throw", "-o", "sent/context.npz", "--html", "sent/training.html"],
        ["train", "throw", "--model", "T1", "-o", "sent/T1.npz"],
    ):
        assert run_cpa(*command).code == 0
    cpa.extract("throw", "sent/features.csv")
    texts = {path.name: everything_in(path) for path in Path("sent").iterdir()}
    assert [name for name, text in texts.items() if MARKER in text] == []
    assert all(IMPLIED in texts[name] for name in ("site", "book.docx", "dmlex.json"))


@pytest.mark.slow
def test_a_prompt_or_a_request_has_only_the_public_entry_and_the_chosen_sentences(
    monkeypatch, caplog
):
    write_marked_workspace()
    lines = example_lines(40)
    give({line.id: "" for line in lines[20:]}, verb="throw")
    key = "sk-zqsecret"
    monkeypatch.setenv("CPA_API_KEY", key)
    caplog.set_level("DEBUG", "cpa")
    (path,) = cpa.ask("throw", prompts="sent", model="m").prompts
    prompt = path.read_text("utf-8")
    with chat_server() as (url, requests):
        summary = cpa.ask("throw", url=url, model="m", batch=100)

    (request,) = requests
    assert prompt_of(request) == prompt and set(request["body"]) == {
        "model",
        "messages",
        "temperature",
    }
    assert MARKER not in str(request) and IMPLIED in prompt
    # Each row is a code and a sentence, so it has no id, label, guess or other column.
    sentences = set(asked_in(prompt).values())
    assert len(sentences) == summary.asked == 20 + 8 and sentences < {x.marked() for x in lines}
    assert sum(line.marked() in prompt.replace('\\"', '"') for line in lines) == summary.asked
    assert key not in everything_in(Path()) + caplog.text + str(summary)
    assert not any(line.text in everything_in(summary.file) for line in lines)


def test_text_under_the_old_heading_is_held_back_until_it_is_marked(caplog):
    table = "number\tpattern\timplicature\tsecondary\n1\t[[Human]] stir\tmoves\t{}\n"
    entry = write("entries/stir.tsv", table.format(f"{IMPLIED} // merged from 2: [[Dog]] stir"))
    cpa.publish("held.json", encoder=None)
    assert IMPLIED not in Path("held.json").read_text()
    assert "is held back" in caplog.text and "`secondary implicature`" in caplog.text

    write(entry, entry.read_text().replace("secondary", "secondary implicature"))
    cpa.publish("marked.json", encoder=None)
    published = Path("marked.json").read_text()
    assert IMPLIED in published and "merged from" not in published


@pytest.mark.parametrize("name", ["copy.json", "copy.xlsx", "copy.tsv"])
def test_a_converted_entry_keeps_notes_and_implicatures_apart(name):
    header = "number\tpattern\timplicature\tsecondary\tnotes\tsecondary implicatures\n"
    cpa.convert(write("e.tsv", header + "1\t[[Human]] stir\tmoves\tunsure\tmine\tpublic\n"), name)
    (row,) = cpa.read_entry(name).rows
    assert (row.unmarked, row.notes, row.secondary) == (("unsure",), ("mine",), ("public",))


@pytest.mark.parametrize(
    ("remark", "codes"),
    [
        ("[comment: Bob is wrong", ["missing-bracket"]),
        ("[note: Bob wants [[Food] here", ["missing-bracket"]),
        ("[comment Bob is wrong]", []),
    ],
)
@pytest.mark.parametrize("row", ["[[Human]] stir {}\tmoves", "[[Human]] stir\tmoves {}"])
def test_a_remark_with_a_slip_is_private_too(row, remark, codes):
    entry = cpa.read_entry(
        write("e.tsv", f"number\tpattern\timplicature\n1\t{row.format(remark)}\n")
    )
    (pattern,) = entry.patterns
    assert (pattern.text, pattern.implicature) == ("[[Human]] stir", "moves")
    assert (pattern.private_notes, [problem.code for problem in entry.problems]) == (
        (remark,),
        codes,
    )


@pytest.mark.parametrize(
    "pasted",
    [
        "1. [[Human]] stir\nmoves\nNote: ask Ann\nis awake\n",
        "PATTERN: [[Human]] stir\nIMPLICATURE: moves\nSecondary implicature: is awake\nNote: ask\nAnn\n",
    ],
)
def test_a_note_in_a_pasted_entry_is_private(pasted):
    (pattern,) = cpa.read_entry(write("e.txt", pasted)).patterns
    assert (pattern.secondary, pattern.private_notes) == (("is awake",), ("Note: ask Ann",))
