"""The record of a search for features."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Step:
    feature: int
    accuracy: float
    kept: bool = False


@dataclass(frozen=True, slots=True)
class TraceStep:
    stage: str
    feature: str
    accuracy: float
    kept: bool
