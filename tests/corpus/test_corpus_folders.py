"""Corpora in folders and archives."""

import gzip
import json
import os
import zipfile
from contextlib import nullcontext
from pathlib import Path
from random import Random

import pytest
from conftest import write
from layouts import docx, zipped

import cpa
from cpa.corpus.corpora import Corpus
from cpa.corpus.sentences import sentences_of
from cpa.support import limits
from cpa.support.progress import reporting


def read(content, encoding="utf-8", **options):
    """The sentences of a corpus with this content, and the pieces that were skipped."""
    skipped = []
    passages = Corpus([write("corpus", content, encoding)], **options).passages("")
    texts = []
    for passage in passages:
        texts += [sentence.text for sentence in sentences_of(passage, skipped)]
    return texts, skipped


def draw(*paths):
    return cpa.concordance("stir", paths, "out.tsv", all_forms=True, workers=cpa.Workers(1))


@pytest.mark.skipif(os.name == "nt", reason="on Windows, links need a privilege")
def test_linked_folders_are_read_once_and_broken_links_are_counted():
    write("corpus/own/a.txt", "We stir.")
    write("elsewhere/b.txt", "They stir.")
    for name, target in {"far": "../elsewhere", "loop": ".", "alias": "own", "gone": "x"}.items():
        os.symlink(target, f"corpus/{name}")
    os.symlink("../corpus", "elsewhere/back")
    found = draw("corpus")
    assert (found.lines, list(found.skipped.values())) == (2, [1])


def test_a_folder_that_cannot_be_listed_is_counted(monkeypatch):
    write("corpus/a.txt", "We stir.")
    write("corpus/shut/b.txt", "They stir.")
    scandir = os.scandir

    def refusing(path):  # permissions do not stop root
        if Path(str(path)).name == "shut":  # it may be given a descriptor too
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    found = draw("corpus")
    assert (found.lines, list(found.skipped.values())) == (1, [1])


def test_limits_hold_inside_archives(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_SHEET_BYTES", 10_000)
    monkeypatch.setattr(limits, "JSON_CHARACTERS", 100)
    nested = "We stir."
    for _ in range(limits.ARCHIVE_NESTING + 1):
        nested = zipped({"a": nested})
    records = "".join(json.dumps({"text": text}) + "\n" for text in ("I go. " * 50, "We go."))
    files = {"1": "a " * 100_000, "2": docx(["We stir it."] * 100), "3": nested, "4": records}
    sentences, skipped = read(zipped(files))
    assert sentences == ["We go."]
    assert [reason[:16] for reason, _ in skipped] == [
        *["it unpacks to mo"] * 2, "archives are nes", "a JSON record of",
    ]  # fmt: skip


@pytest.mark.parametrize("name", ["corpus.txt", "corpus.txt.gz", "corpus.zip"])
def test_progress_follows_the_reading(name):
    random = Random(0)
    text = "".join(f"She threw {random.getrandbits(99)} stones at it.\n" for _ in range(10_000))
    Path("corpus.txt").write_bytes(text.encode())
    Path("corpus.txt.gz").write_bytes(gzip.compress(text.encode()))
    with zipfile.ZipFile("corpus.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write("corpus.txt")
    steps = []
    with reporting(lambda description, total: nullcontext(steps.append)):
        done = [sum(steps) / Path(name).stat().st_size for _ in Corpus([name]).passages("")]
    assert min(steps) >= 0
    assert sum(steps) == Path(name).stat().st_size
    assert done[len(done) // 2] == pytest.approx(0.5, abs=0.1)
