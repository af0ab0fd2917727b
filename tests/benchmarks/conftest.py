"""Loading a benchmark script with smaller sizes, and tiny data in the layout that it reads."""

import gzip
import importlib.util
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import EXAMPLE_ENTRY, write, write_example_lines

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"
LINES = 30  # of the example, for each verb
PEOPLE = ("mayor", "teacher", "doctor", "farmer", "judge")
SENTENCES = (
    "The {} said that the road was closed.",
    "The {} threw a stone at the window.",
    'The {} said, "We are late."',
    "The {} put the cup into a box.",
    "The {} placed a book on the shelf.",
    "The {} removed him from the club.",
    "The {} ejected them from the hall.",
)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """Skip a test on Windows at the point where it measures a process."""
    try:
        return (yield)
    except subprocess.CalledProcessError as error:
        if sys.platform == "win32" and "wait4" in str(error.stderr):
            pytest.skip("the benchmarks measure a process with os.wait4, which Windows lacks")
        raise


@pytest.fixture
def load_script(monkeypatch):
    """A function that loads a script into this process, and sets some of its constants."""
    monkeypatch.syspath_prepend(BENCHMARKS)

    def load(name, **constants):
        # Scripts are named like folders of tests, so each gets another name here.
        spec = importlib.util.spec_from_file_location(f"{name}_script", BENCHMARKS / f"{name}.py")
        script = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, spec.name, script)
        spec.loader.exec_module(script)
        for constant, value in constants.items():
            monkeypatch.setattr(script, constant, value)
        return script

    yield load
    for helper in ("common", "workloads"):  # they remember their scratch folders
        sys.modules.pop(helper, None)


@pytest.fixture
def data(folder):
    """The start of the example, wherever lines of `throw` are read, and a corpus of 35 sentences."""
    for path in ("throw/throw.tsv", "verbs/concordances/throw.tsv"):
        write_example_lines(f"data/{path}", 0, LINES)
    for path in ("throw/throw.entry.tsv", "verbs/entries/throw.tsv"):
        write(f"data/{path}", EXAMPLE_ENTRY.read_bytes())
    corpus = "".join(f"{sentence.format(person)}\n" for person in PEOPLE for sentence in SENTENCES)
    for path in ("corpus/slate.txt.gz", "levin/sentences.txt.gz"):
        write(f"data/{path}", gzip.compress(corpus.encode()))
    return folder / "data"


@pytest.fixture
def say_entry(data):
    """An entry for the corpus's two uses of `say`."""
    write(
        data / "verbs/entries/say.tsv",
        "number\tpattern\timplicature\n"
        "1\t[[Human]] say [QUOTE]\t[[Human]] speaks these words\n"
        "2\t[[Human]] say {that-CLAUSE}\t[[Human]] states a fact\n",
    )
