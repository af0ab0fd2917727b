"""Holding a public call's arguments against its annotations, so that a slip is named at once."""

from __future__ import annotations

import inspect
import numbers
import os
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, wraps
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, ParamSpec, TypeVar, Union, get_args, get_origin

from cpa.support.errors import CpaError

P = ParamSpec("P")
T = TypeVar("T")
_TAKEN_AS: dict[type, Any] = {
    bool: object,
    int: numbers.Integral,
    float: numbers.Real,
    Path: os.PathLike,
}
_NAMES = {str: "a string", int: "a whole number", float: "a number", Path: "a path"}
_MADE_BY = {
    "Inputs": "cpa.Inputs(workspace), or cpa.Inputs(entry=..., lines=...)",
    "Entry": "cpa.read_entry(path), or cpa.show(verb)",
    "Description": "cpa.Describer().transform(clauses)",
    "Pattern": "cpa.parse_pattern(text)",
    "Line": "cpa.make_line(left, node, right), or cpa.read_lines(path); for running text, "
    "use cpa.Tagger(workspace).tag(text)",
    "Clause": "cpa.Parser().clauses(lines); for running text, use cpa.Tagger(workspace).tag(text)",
}
_MISTAKEN_FOR = {
    ("tag", "corpora"): "That is for files; for a string, use cpa.Tagger(workspace).tag(text). ",
    ("concordance", "verb"): "For several verbs, use cpa.concordance_verbs. ",
    ("train", "verb"): "For several verbs, use cpa.train_verbs or cpa.train_workspace. ",
    ("cover", "verb"): "For every verb, use cpa.cover_workspace. ",
    ("check", "verb"): "For every verb, use cpa.check_workspace. ",
    ("Describer.__init__", "lexicon"): "An encoder is given by name, as encoder=. ",
    ("Tagger.tag", "text"): "For many texts, use `pipe` or `rows`. ",
}


class WrongCall(CpaError, TypeError):
    pass


def checked(function: Callable[P, T]) -> Callable[P, T]:
    """Of a list, only the first item is looked at, so that the check costs nothing."""
    signature = inspect.signature(function)

    @wraps(function)
    def call(*arguments: P.args, **named: P.kwargs) -> T:
        try:
            given = signature.bind(*arguments, **named).arguments
        except TypeError as error:
            raise WrongCall(str(error), f"The call is {_usage(function)}.") from None
        for name, kinds in _kinds(function).items():
            if name in given and not any(_fits(given[name], kind) for kind in kinds):
                raise _refusal(function, name, given[name], kinds)
        return function(*arguments, **named)

    return call


@cache
def _kinds(function: Callable[..., Any]) -> dict[str, tuple[Any, ...]]:
    found, names = {}, inspect.unwrap(function).__globals__
    for name, parameter in inspect.signature(function).parameters.items():
        is_plain = parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        if is_plain and isinstance(parameter.annotation, str):
            try:
                found[name] = _alternatives(eval(parameter.annotation, names))
            except NameError:  # imported for the type checker alone
                continue
    return found


def _alternatives(kind: Any) -> tuple[Any, ...]:
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)


def _item_kinds(kind: Any) -> tuple[Any, ...]:
    """Empty, unless the kind is a collection of like items."""
    origin = get_origin(kind)
    is_list = isinstance(origin, type) and issubclass(origin, Iterable)
    return _alternatives(get_args(kind)[0]) if is_list and not issubclass(origin, Mapping) else ()


def _fits(value: object, kind: Any) -> bool:
    if items := _item_kinds(kind):
        if isinstance(value, str | bytes) or not isinstance(value, Iterable):
            return False
        is_filled = isinstance(value, Sequence) and len(value)
        return not is_filled or any(_fits(next(iter(value)), item) for item in items)
    kind = get_origin(kind) or kind
    return kind is Any or not isinstance(kind, type) or isinstance(value, _TAKEN_AS.get(kind, kind))


def _refusal(
    function: Callable[..., Any], name: str, value: object, kinds: tuple[Any, ...]
) -> WrongCall:
    wanted = " or ".join(_described(kind) for kind in kinds if kind is not NoneType)
    items = [item for kind in kinds for item in _item_kinds(kind)]
    own = next((k.__name__ for k in (*kinds, *items) if k.__module__.startswith("cpa.")), "")
    if any(_fits(value, item) for item in items):
        fix = "Put it in a list. "
    else:
        fix = f"Make one with {_MADE_BY.get(own, f'cpa.{own}(...)')}. " * bool(own)
    fix += _MISTAKEN_FOR.get((function.__qualname__, name), "")
    return WrongCall(
        f"`{name}` must be {wanted}, not {reprlib.repr(value)}",
        f"{fix}The call is {_usage(function)}.",
    )


def _described(kind: Any) -> str:
    if items := _item_kinds(kind):
        return f"a list, each item {' or '.join(map(_described, items))}"
    is_ours = kind.__module__.startswith("cpa.")
    return _NAMES.get(kind, f"a {'cpa.' * is_ours}{kind.__name__}")


def _usage(function: Callable[..., Any]) -> str:
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name != "self"
    ]
    name = function.__qualname__.removesuffix(".__init__")
    return f"cpa.{name}{inspect.Signature(parameters)}"
