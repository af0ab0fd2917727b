"""Results as plain data, for JSON."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any


def json_data(value: Any) -> Any:
    """A result as dictionaries, lists, strings and numbers.

    A field that a dataclass keeps out of its repr is working material, and is left out here too.
    """
    if is_dataclass(value):
        names = [field.name for field in fields(value) if field.repr]
        return {name: json_data(getattr(value, name)) for name in names}
    if isinstance(value, Mapping):
        return {str(key): json_data(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [json_data(item) for item in value]
    if isinstance(value, Path):
        return str(value)
    return value
