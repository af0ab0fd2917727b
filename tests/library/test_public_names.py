"""The names in `cpa.__all__`: that they are there, documented, complete and quick to import."""

import ast
import pickle
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from conftest import write

import cpa

PACKAGE = Path(cpa.__file__).parent


@cache
def definitions():
    """The syntax tree of each public function and class.

    The source is read and not imported, which is quick. It also tells a docstring that someone
    wrote from one that a dataclass makes up or a class inherits.
    """
    nodes = {}
    for statement in ast.parse((PACKAGE / "__init__.pyi").read_text(encoding="utf-8")).body:
        module = PACKAGE.joinpath(*statement.module.split("."))
        path = module / "__init__.py" if module.is_dir() else module.with_suffix(".py")
        defined = {getattr(node, "name", None): node for node in parsed(path).body}
        for alias in statement.names:
            nodes[alias.name] = defined[alias.name]
    return nodes


@cache
def parsed(path):
    return ast.parse(path.read_text(encoding="utf-8"))


def class_names():
    """The name of every class that the package defines at the top of a module."""
    names = set()
    for path in PACKAGE.rglob("*.py"):
        names.update(re.findall(r"(?m)^class (\w+)", path.read_text(encoding="utf-8")))
    return names


def test_every_public_name_has_a_docstring():
    assert definitions().keys() == set(cpa.__all__)
    undocumented = {name for name, node in definitions().items() if not ast.get_docstring(node)}
    assert not undocumented


def test_every_class_that_a_public_function_returns_is_public():
    returned = set()
    for node in definitions().values():
        if isinstance(node, ast.FunctionDef):
            returned.update(re.findall(r"\w+", ast.unparse(node.returns)))
    returned_classes = returned & class_names()
    assert {"Coverage", "TrainingResult", "Frame"} < returned_classes <= set(cpa.__all__)


@pytest.mark.slow
def test_every_public_name_is_there():
    assert {"Tagger", "publish", "train"} < set(cpa.__all__) == set(dir(cpa))
    assert all(getattr(cpa, name).__name__ == name for name in cpa.__all__)
    assert pickle.loads(pickle.dumps(cpa.cover)) is cpa.cover
    assert not hasattr(cpa, "no_such_name")


@pytest.mark.slow
def test_importing_and_help_load_nothing_heavy():
    code = "import sys, cpa.cli, cpa.reports.show; cpa.show; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "cpa.cli" in loaded
    assert {"numpy", "spacy", "sklearn", "docx"}.isdisjoint(loaded)


@pytest.mark.slow
def test_a_type_checker_sees_the_public_names():
    from mypy import api

    # Only the stub and one class are copied, so that there is little to check.
    for name in ("__init__.pyi", "support/parallel.py"):
        write(f"cpa/{name}", (PACKAGE / name).read_bytes())
    code = "import cpa\nreveal_type(cpa.Workers(2).jobs)\ncpa.Wokers"
    report, _, _ = api.run(["--no-site-packages", "--ignore-missing-imports", "-c", code])
    assert 'Revealed type is "int | None"' in report.replace("builtins.", "")
    assert 'no attribute "Wokers"' in report
