"""The record of a search for features. It stands apart so that reading it loads no learner."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class SelectionStep:
    """One step of a search over the columns of a matrix.

    Attributes:
        feature: The column that was added or removed.
        accuracy: The cross-validated accuracy after the step.
        kept: Whether the step was kept, and not undone when the search ended.
    """

    feature: int
    accuracy: float
    kept: bool


@dataclass(frozen=True, slots=True)
class TraceStep:
    """One step in the selection of a model's features.

    Attributes:
        stage: The set that was being selected: `U1`, `U2`, `T2` or `T3`.
        feature: The name of the feature that was added, or for T3 removed.
        accuracy: The cross-validated accuracy after the step.
        kept: Whether the step was kept, and not undone when the search ended.
    """

    stage: str
    feature: str
    accuracy: float
    kept: bool
