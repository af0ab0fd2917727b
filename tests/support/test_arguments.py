"""The check of a public call's arguments. Its messages are tested with the library."""

from collections.abc import Sequence
from pathlib import Path
from typing import get_type_hints

import numpy
import pytest

import cpa
from cpa.support.arguments import WrongCall, checked


@checked
def echo(paths: Sequence[Path | str] = (), count: int = 0, *names: str, **sizes: int):
    return paths


@pytest.mark.parametrize("paths", [["a"], (Path("a"),), {"a"}, numpy.array(["a"])])
def test_any_collection_passes_for_a_sequence_and_is_not_copied(paths):
    assert echo(paths) is paths


def test_a_generator_is_not_consumed():
    assert list(echo(name for name in "ab")) == ["a", "b"]


def test_further_arguments_are_passed_on():
    assert echo(["a"], numpy.int64(1), "b", width=2) == ["a"]


@pytest.mark.parametrize("wrong", [{"paths": "a"}, {"paths": [1]}, {"count": "9"}, {"count": 1.0}])
def test_nothing_is_converted(wrong):
    with pytest.raises(WrongCall, match="must be"):
        echo(**wrong)


@pytest.mark.slow
def test_the_annotations_of_every_checked_call_can_be_resolved():
    public = [getattr(cpa, name) for name in cpa.__all__]
    classes = [item for item in public if isinstance(item, type)]
    methods = [method for cls in classes for method in vars(cls).values()]
    calls = [item for item in public + methods if getattr(item, "__code__", None) is echo.__code__]
    assert cpa.cover in calls and cpa.Tagger.tag in calls
    for call in calls:
        assert get_type_hints(call)
