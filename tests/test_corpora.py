import gzip
import os
import signal
import subprocess
import sys
import time
import zipfile
from contextlib import nullcontext
from pathlib import Path
from random import Random

import openpyxl
import pytest
from conftest import EXAMPLE_ENTRY, SMALL_ENCODER, example_lines, rows_of, run_cpa, write
from distributed import Client, LocalCluster

import cpa
from cpa import CpaError, Workers
from cpa.corpus.corpora import Corpus
from cpa.support.cache import cache_folder
from cpa.support.progress import reporting

WORDS = [
    ["Dr.", "Lee", "ploughed", "the", "field", "."],
    ["It", "does", "n't", "plow", "well", "."],
    ["The", "plough", "broke", "."],
]
EXPECTED = ["Dr. Lee <ploughed> the field.", "It doesn't <plow> well."]
CORPORA = {
    "running.txt": "Dr. Lee ploughed the field. It doesn't plow well.\n\nThe plough broke.\n",
    "lines.txt.gz": gzip.compress(
        b"Dr. Lee ploughed the field.\r\nIt doesn't plow well.\r\nThe plough broke."
    ),
    "notepad.txt": "Dr. Lee ploughed the field. It doesn't plow well. The plough broke.".encode(
        "utf-16"
    ),
    "wrapped.txt": "This book was set in narrow columns. Dr. Lee\nploughed the field. It doesn't plow well. The\nplough broke.\n",
    "corpus.vert": '<doc id="d1">\n'
    + "".join(
        "<s>\n" + "".join(f"{w}\tX\n" for w in s).replace("n't", "<g/>\nn't") + "</s>\n"
        for s in WORDS
    ),
    "corpus.conllu": "".join(
        "".join(f"{n}\t{w}" + "\t_" * 8 + "\n" for n, w in enumerate(s, 1)) + "\n" for s in WORDS
    ),
    "bnc.xml": "<bncDoc><p>"
    + "".join(
        f'<s n="1"><mw><w c5="X">{s[0]} </w></mw><pause/>'
        + "".join(f'<w c5="X">{w} </w>' for w in s[1:-1])
        + "<c>.</c></s>"
        for s in WORDS
    )
    + "</p></bncDoc>",
}


def drawn(path="out.tsv"):
    return [line.marked() for line in cpa.read_lines(path)]


@pytest.mark.parametrize("name", CORPORA)
def test_every_corpus_layout_gives_the_verb_uses_with_their_source(name):
    cpa.concordance("plough", [write(f"corpus/{name}", CORPORA[name]).parent], "out.tsv")
    assert drawn() == EXPECTED
    assert rows_of("out.tsv")[0]["source"].startswith(f"{name}:")


def test_one_stray_byte_does_not_garble_the_rest():
    corpus = write("a.txt", "Zoë ploughed the café’s field.\n".encode() + b"Ren\xe9 ploughed it.\n")
    cpa.concordance("plough", [corpus], "out.tsv")
    assert drawn() == ["Zoë <ploughed> the café’s field.", "René <ploughed> it."]


def test_bad_pieces_are_counted_and_the_run_goes_on(caplog):
    write(
        "corpus/a.txt",
        "Zoë ploughed the café’s field.\n".encode() * 3
        + b"We ploughed \x81\x8d it.\n"
        + b"word " * 200_000
        + b"\nThey ploughed on.\n",
    )
    write("corpus/b.txt.gz", gzip.compress(b"Nothing here.\n" * 1000)[:-20])
    write("corpus/c.conllu", "1\tploughed\tplough\tVERB\tVBD\t_\t9\troot\t_\t_\n")
    write(
        "corpus/d.xml",
        '<!DOCTYPE b [<!ENTITY e "ploughed">]><bncDoc><s><w c5="X">&e;</w></s></bncDoc>',
    )
    found = cpa.concordance("plough", ["corpus"], "out.tsv")
    assert drawn() == ["Zoë <ploughed> the café’s field."] * 3 + ["They <ploughed> on."]
    assert list(found.skipped.values()) == [1] * 5
    assert "first at a.txt:4" in caplog.text


@pytest.fixture
def corpus():
    return write("corpus.txt", "".join(f"{line.text}\n" for line in example_lines()))


def test_a_sample_is_seeded_and_of_the_size_asked(corpus):
    samples = []
    for seed in (1, 1, 2):
        cpa.concordance("throw", [corpus], "out.tsv", sample=30, seed=seed)
        samples.append(drawn())
    assert samples[0] == samples[1] != samples[2]
    assert len(set(samples[0])) == 30


def test_a_sample_looks_past_thousands_of_nouns():
    corpus = write(
        "c.txt",
        "".join(f"It was the throw of {n}.\n" for n in range(2_500))
        + "We threw it.\nI throw them.\n",
    )
    assert cpa.concordance("throw", [corpus], "out.tsv", sample=2).lines == 2
    assert sorted(drawn()) == ["I <throw> them.", "We <threw> it."]


@pytest.mark.parametrize("name", ["out.tsv", "out.csv", "out.xlsx"])
def test_add_grows_a_sample_and_touches_no_label(corpus, name):
    cpa.concordance("throw", [corpus], "first.tsv", sample=5)
    rows = Path("first.tsv").read_text().replace("\t\t", "\t1.10\t", 1)
    cpa.convert(write("first.tsv", rows), name)
    before = list(cpa.read_lines(name))
    with pytest.raises(CpaError, match="would be replaced"):
        cpa.concordance("throw", [corpus], name, sample=5)
    cpa.concordance("throw", [corpus], name, add=7)
    after = list(cpa.read_lines(name))
    assert (after[:5], after[0].label) == (before, "1.10")
    assert len({line.key for line in after}) == len({line.id for line in after}) == 12
    assert name != "out.xlsx" or openpyxl.load_workbook(name).active.max_row == 13


@pytest.fixture
def big():
    """Several chunks for each command, and the commands that read them."""
    filler = " Nothing else of any note was seen or heard by anyone on that day" + " 0" * 60
    write(
        "big.txt",
        "".join(f"{line.text}{filler} {n}.\n" for n in range(9) for line in example_lines()),
    )
    write("lines.txt", "".join(f"{line.text}\n" for _ in range(6) for line in example_lines()))
    return {
        "frames.json": ["frames", "build", "big.txt", "--verbs", write("verbs.txt", "throw\n")],
        "uses.tsv": ["concordance", "throw", "big.txt"],
        "labels.tsv": [
            "predict",
            "throw",
            "lines.txt",
            "--entry",
            EXAMPLE_ENTRY,
            "--parser",
            "en_core_web_md",
            "--encoder",
            SMALL_ENCODER,
        ],
    }


def test_one_process_two_processes_and_a_cluster_that_loses_a_worker_agree(big):
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        Client(cluster) as client,
    ):
        for name, command in big.items():
            for jobs in (1, 2):
                assert run_cpa(*command, "-o", f"{jobs}{name}", "--jobs", jobs).code == 0
            arguments = [
                *map(str, command),
                "-o",
                f"3{name}",
                "--scheduler",
                cluster.scheduler_address,
            ]
            process = subprocess.Popen([sys.executable, "-m", "cpa", *arguments])
            if name == "frames.json":
                pids = client.run(os.getpid)
                while not (
                    busy := [worker for worker, tasks in client.processing().items() if tasks]
                ):
                    assert process.poll() is None
                    time.sleep(0.05)
                os.kill(pids[busy[0]], signal.SIGKILL)
            assert process.wait() == 0
            assert len({Path(f"{n}{name}").read_bytes() for n in (1, 2, 3)}) == 1


@pytest.mark.parametrize("name", ["frames.json", "uses.tsv", "labels.tsv"])
def test_a_killed_run_resumes_with_the_same_result(big, name):
    journals = set(cache_folder().glob("jobs/*"))
    process = subprocess.Popen(
        [sys.executable, "-m", "cpa", *map(str, big[name]), "-o", name, "--jobs", "1"]
    )
    while not any(path.stat().st_size for path in set(cache_folder().glob("jobs/*")) - journals):
        assert process.poll() is None
        time.sleep(0.02)
    process.kill()
    process.wait()
    assert not Path(name).exists()
    assert "Resuming" in run_cpa(*big[name], "-o", name).err
    assert "Resuming" not in run_cpa(*big[name], "-o", f"whole{name}").err
    assert Path(name).read_bytes() == Path(f"whole{name}").read_bytes()


def test_a_missing_scheduler_address_is_reported(corpus):
    with pytest.raises(CpaError, match="no Dask scheduler"):
        cpa.build_frames([corpus], "l.json", workers=Workers(scheduler="nonsense://"))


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
