"""The examples in the docstrings give what they show."""

import doctest
import importlib
import tempfile

import pytest
from manual import ROOT

import cpa

pytestmark = pytest.mark.slow


def modules_with_examples():
    names = []
    for path in sorted((ROOT / "cpa").rglob("*.py")):
        if "    >>> " in path.read_text(encoding="utf-8"):
            name = ".".join(path.relative_to(ROOT).with_suffix("").parts)
            names.append(name.removesuffix(".__init__"))
    return names


@pytest.mark.parametrize("name", modules_with_examples())
def test_the_examples_of_a_module(name, workspace, monkeypatch):
    cpa.init("dictionary", example=True)  # examples use this workspace, or the current folder
    monkeypatch.setattr(tempfile, "tempdir", str(workspace))  # some make a temporary folder
    runner = doctest.DocTestRunner(verbose=False)
    for docstring in doctest.DocTestFinder().find(importlib.import_module(name)):
        for example in docstring.examples:
            # An example is marked +SKIP if it needs a model or a workspace, which are here.
            example.options.pop(doctest.SKIP, None)
        runner.run(docstring)
    assert runner.tries > 0 and runner.failures == 0
