"""Keeping a finished sketch in the cache, so that showing it in another way costs nothing."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from cpa.corpus.lines import Line
from cpa.sketches.results import Collocate, Example, LexicalSet, Relation, Sketch, UseShare
from cpa.support.cache import Store

_STORE = "sketches"


def store_sketch(key: str, sketch: Sketch) -> None:
    """Put the sketch of one verb in the cache. Its collocates keep their rows, but not their lines."""
    Store(_STORE).put({key: json.dumps(sketch, default=_stored_fields).encode()})


def stored_sketch(key: str, lines: Sequence[Line]) -> Sketch | None:
    """The sketch from the cache, if it is there. `lines` are those that it was made from."""
    stored = Store(_STORE).get([key]).get(key)
    if stored is None:
        return None
    data = json.loads(stored)
    for name in ("forms", "frames", "patterns"):
        data[name] = [UseShare(**share) for share in data[name]]
    data["relations"] = [_relation(relation, lines) for relation in data["relations"]]
    return Sketch(**data)


def _stored_fields(part: Any) -> dict[str, Any]:
    data = {field.name: getattr(part, field.name) for field in fields(part)}
    if isinstance(part, Collocate):
        del data["lines"]
    return data


def _relation(data: dict[str, Any], lines: Sequence[Line]) -> Relation:
    for name in ("collocates", "others"):
        data[name] = [_collocate(collocate, lines) for collocate in data[name]]
    data["types"] = [LexicalSet(**lexical_set) for lexical_set in data["types"]]
    return Relation(**data)


def _collocate(data: dict[str, Any], lines: Sequence[Line]) -> Collocate:
    data["examples"] = [
        Example(example["text"], tuple(example["verb"]), tuple(example["collocate"]))
        for example in data["examples"]
    ]
    return Collocate(**data, lines=[lines[row] for row in data["rows"]])
