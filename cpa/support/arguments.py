"""Holding a public call's arguments against its annotations, so that a slip is named at once.

The rule is whether the call would work. So any iterable but a string passes for a sequence, a NumPy
integer for an `int`, and anything for a `bool`; and an argument is never converted or consumed.
Pydantic has no such mode. Its lax one takes `"9"` for an `int` and a `dict` for a dataclass, its
strict one refuses NumPy's integers, and both refuse a generator or an array for a `Sequence` while
taking a string for an `Iterable[str]`.
"""

from __future__ import annotations

import inspect
import math
import numbers
import os
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, wraps
from pathlib import Path
from types import NoneType, UnionType
from typing import (
    Any,
    ParamSpec,
    Protocol,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    runtime_checkable,
)

from cpa.support.errors import CpaError

P = ParamSpec("P")
T = TypeVar("T")


@runtime_checkable
class DataFrame(Protocol):
    """A DataFrame of pandas, which is known by its methods so that pandas need not be installed."""

    def itertuples(self) -> Any:
        """The rows."""


# The wider class that is accepted for an annotation.
_ACCEPTED = {
    Any: object,
    bool: object,
    int: numbers.Integral,
    float: numbers.Real,
    Path: os.PathLike,
}
_PLAIN_NAMES = {
    str: "a string",
    int: "a whole number",
    float: "a number",
    Path: "a path",
    os.PathLike: "a path",
    Mapping: "a dictionary",
    DataFrame: "a DataFrame",
}
# How to get an object of one of our classes, where that is not by calling the class.
_MADE_BY = {
    "Inputs": "cpa.Inputs(workspace), or cpa.Inputs(entry=..., lines=...)",
    "Entry": "cpa.read_entry(path), or cpa.show(verb)",
    "Description": "cpa.Describer().transform(clauses)",
    "Pattern": "cpa.parse_pattern(text)",
    "Line": "cpa.make_line(left, node, right), or cpa.read_lines(path_or_dataframe); for running "
    "text, use cpa.Tagger(workspace).tag(text)",
    "Clause": "cpa.Parser().clauses(lines); for running text, use cpa.Tagger(workspace).tag(text)",
}
# The call that was probably meant, by the function and the argument that is wrong.
_OTHER_CALLS = {
    ("tag", "corpora"): "That is for files; for a string, use cpa.Tagger(workspace).tag(text).",
    ("sketch", "corpora"): "That is for files; give lines as inputs=cpa.Inputs(lines=...).",
    ("agree", "paths"): "Give a table for each annotator, with `label` and `id` or `sentence`.",
    ("concordance", "verb"): "For several verbs, use cpa.concordance_verbs.",
    ("train", "verb"): "For several verbs, use cpa.train_verbs or cpa.train_workspace.",
    ("cover", "verb"): "For every verb, use cpa.cover_workspace.",
    ("check", "verb"): "For every verb, use cpa.check_workspace.",
    ("Describer", "lexicon"): "An encoder is given by name, as encoder=.",
    ("Tagger.tag", "text"): "For many texts, use `pipe` or `rows`.",
}


class WrongCall(CpaError, TypeError):
    """A call with a missing or unknown argument, or with one of the wrong kind."""


def is_missing(value: object) -> bool:
    """Whether a value is one of those that pandas puts in an empty cell."""
    if isinstance(value, numbers.Real):
        return math.isnan(value)
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def checked(function: Callable[P, T]) -> Callable[P, T]:
    """A decorator that raises `WrongCall` unless a call fits the function's signature.

    The annotations are resolved at the first call, so they cannot use a name that is imported only
    under `TYPE_CHECKING`.
    """
    signature = inspect.signature(function)
    call_name = function.__qualname__.removesuffix(".__init__")

    @wraps(function)
    def call(*arguments: P.args, **keywords: P.kwargs) -> T:
        try:
            given = signature.bind(*arguments, **keywords).arguments
        except TypeError as error:
            raise WrongCall(str(error), _usage(function, call_name)) from None
        annotations = _annotations(function)
        for name, value in given.items():
            if not _fits(value, annotations.get(name, Any)):
                raise _wrong_argument(function, name, value, call_name)
        return function(*arguments, **keywords)

    return call


def require_parameters(estimator: object) -> None:
    """Hold an estimator's attributes against its constructor, which scikit-learn forbids to check."""
    constructor = type(estimator).__init__
    for name, annotation in _annotations(constructor).items():
        if name != "return" and not _fits(getattr(estimator, name), annotation):
            raise _wrong_argument(
                constructor, name, getattr(estimator, name), type(estimator).__name__
            )


@cache
def _annotations(function: Callable[..., Any]) -> dict[str, Any]:
    """The annotation of each parameter that has one, other than `*arguments` and `**keywords`."""
    annotations = get_type_hints(function)
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            annotations.pop(name, None)
    return annotations


def _fits(value: object, annotation: Any) -> bool:
    """Whether a value will do. Of a sequence only one item is looked at, which is quick."""
    return any(_is_of_kind(value, kind) for kind in _kinds(annotation))


def _is_of_kind(value: object, kind: Any) -> bool:
    item = _item_annotation(kind)
    if item is None:
        wanted = get_origin(kind) or kind
        return not isinstance(wanted, type) or isinstance(value, _ACCEPTED.get(wanted, wanted))
    # To iterate over a DataFrame gives the names of its columns.
    if isinstance(value, str | bytes | DataFrame) or not isinstance(value, Iterable):
        return False
    # A look does not use up a list, an array or a column, which may begin with empty cells.
    if isinstance(value, Sequence) or getattr(value, "ndim", 0) > 0:
        for first in value:
            if not is_missing(first):
                return _fits(first, item)
        return all(_fits(missing, item) for missing in value)
    return True


def _kinds(annotation: Any) -> tuple[Any, ...]:
    """The members of a union; or any other annotation alone."""
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)


def _item_annotation(kind: Any) -> Any:
    """The `X` of a collection such as `Sequence[X]`; None for any other kind."""
    origin = get_origin(kind)
    is_iterable = isinstance(origin, type) and issubclass(origin, Iterable)
    return get_args(kind)[0] if is_iterable and not issubclass(origin, Mapping) else None


def _wrong_argument(function: Callable[..., Any], name: str, value: object, call: str) -> WrongCall:
    """The error for an argument of the wrong kind, which says how to get the right kind."""
    kinds = [kind for kind in _kinds(_annotations(function)[name]) if kind is not NoneType]
    item_kinds: list[Any] = []
    for kind in kinds:
        if item := _item_annotation(kind):
            item_kinds += _kinds(item)
    our_classes = [kind.__name__ for kind in kinds + item_kinds if _is_ours(kind)]
    takes_files = any((get_origin(kind) or kind) in (Path, os.PathLike) for kind in item_kinds)

    advice = []
    if isinstance(value, DataFrame) and str in item_kinds and not takes_files:
        advice.append("Give one of its columns.")
    elif any(_is_of_kind(value, kind) for kind in item_kinds):
        advice.append("Put it in a list.")
    elif our_classes:
        made_by = _MADE_BY.get(our_classes[0], f"cpa.{our_classes[0]}(...)")
        advice.append(f"Make one with {made_by}.")
    if other_call := _OTHER_CALLS.get((call, name)):
        advice.append(other_call)
    advice.append(_usage(function, call))
    separator = "; or " if len(kinds) > 2 else " or "
    problem = (
        f"`{name}` must be {separator.join(map(_described, kinds))}, not {reprlib.repr(value)}"
    )
    return WrongCall(problem, " ".join(advice))


def _is_ours(kind: Any) -> bool:
    return kind.__module__.startswith("cpa.") and kind is not DataFrame


def _described(kind: Any) -> str:
    """A kind in words, such as `a list, each item a string`."""
    if item := _item_annotation(kind):
        return f"a list, each item {' or '.join(map(_described, _kinds(item)))}"
    if _is_ours(kind):
        return f"a cpa.{kind.__name__}"
    return _PLAIN_NAMES.get(get_origin(kind) or kind, f"a {kind.__name__}")


def _usage(function: Callable[..., Any], call: str) -> str:
    """A sentence that shows the function's parameters and their defaults."""
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name != "self"
    ]
    return f"The call is cpa.{call}{inspect.Signature(parameters)}."
