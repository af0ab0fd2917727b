import pickle
import subprocess
import sys
from pathlib import Path

import numpy
import pytest
from conftest import write
from lxml import html

import cpa


def test_every_public_name_is_there():
    assert {"Tagger", "publish", "train"} < set(cpa.__all__) == set(dir(cpa))
    assert all(getattr(cpa, name).__name__ == name for name in cpa.__all__)
    assert pickle.loads(pickle.dumps(cpa.cover)) is cpa.cover
    assert not hasattr(cpa, "no_such_name")


def test_importing_and_help_load_nothing_heavy():
    code = "import sys, cpa.cli; cpa.show; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "cpa.cli" in loaded and {"numpy", "spacy", "sklearn", "docx"}.isdisjoint(loaded)


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: cpa.cover("throw", "dictionary"), r"Make one with cpa\.Inputs\(workspace\)"),
        (lambda: cpa.cover("throw", workspace="."), r"The call is cpa\.cover\(verb, inputs=None"),
        (lambda: cpa.cover(cpa.Inputs()), "`verb` must be a string"),
        (lambda: cpa.train("throw", None, "U1"), r"cpa\.TrainingOptions\(\.\.\.\)"),
        (lambda: cpa.train_verbs("throw"), "Put it in a list"),
        (lambda: cpa.concordance("throw", "corpus.txt"), "Put it in a list"),
        (lambda: cpa.concordance("throw", ["a.txt"], sample="9"), "a whole number"),
        (lambda: cpa.format_pattern("[[Human]] throw"), r"cpa\.parse_pattern\(text\)"),
        (lambda: cpa.frame_of("She threw it."), r"cpa\.Parser\(\)\.clauses\(lines\)"),
        (lambda: cpa.Matcher("throw"), r"cpa\.show\(verb\)"),
        (lambda: cpa.Parser().clauses(["She threw it."]), r"cpa\.Tagger"),
        (lambda: cpa.train(["throw", "stir"]), r"cpa\.train_verbs"),
    ],
)
def test_a_wrong_argument_names_the_right_call(call, advice):
    with pytest.raises(cpa.CpaError, match=advice) as caught:
        call()
    assert isinstance(caught.value, TypeError)


def test_near_kinds_of_argument_are_taken():
    corpus = write("corpus.txt", "She threw it away. He throws darts.\n")
    found = cpa.concordance(
        numpy.str_("throw"), Path().glob("*.txt"), "o.tsv", sample=numpy.int64(1), all_forms=1
    )
    assert found.lines == 1 and corpus.exists()


def test_entries_and_coverage_display_in_a_notebook(stir):
    write("entries/stir.txt", "1. [Human] stir [Food] <img src=x>\n")
    for result in (cpa.show("stir"), cpa.cover("stir")):
        shown = html.fromstring(result._repr_html_())
        assert "[Human] stir [Food] <img src=x>" in [c.text_content() for c in shown.iter("td")]
        assert not list(shown.iter("img"))


def test_a_type_checker_sees_the_public_names():
    from mypy import api

    # Only the stub and the class are read, so that the check takes no time.
    root, code = (
        Path(cpa.__file__).parent,
        "import cpa\nreveal_type(cpa.Workers(2).jobs)\ncpa.Wokers",
    )
    for name in ("__init__.pyi", "support/parallel.py"):
        write(f"cpa/{name}", (root / name).read_bytes())
    report = api.run(["--no-site-packages", "--ignore-missing-imports", "-c", code])[0]
    assert 'Revealed type is "int | None"' in report.replace("builtins.", "")
    assert 'no attribute "Wokers"' in report
