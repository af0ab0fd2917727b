"""The rules of `grammars/frames.tsv`, which give a clause its frame number."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from cpa.frames.conditions import CONDITIONS, Condition
from cpa.frames.shapes import ClauseShape, shape_of
from cpa.support.resources import resource_rows
from cpa.syntax.clause import Clause

_LEAST_ESSENTIAL_FIRST = ("ADV", "PP", "PRED", "ADJ")


class Frame(NamedTuple):
    """The subcategorization frame of one use of a verb.

    Attributes:
        number: Its number in Briscoe's inventory of 168 frames, such as `"49"`.
        prepositions: Its preposition, or two joined by `+`. Empty if it has none.
        particle: Its particle. Empty if it has none.
    """

    number: str
    prepositions: str
    particle: str


@dataclass(frozen=True, slots=True)
class FrameRule:
    """The frame that a shape gets, if all the conditions hold."""

    number: str
    conditions: tuple[tuple[Condition, list[str]], ...]  # each with the values after its `=`

    def applies_to(self, clause: Clause, shape: ClauseShape) -> bool:
        """Whether the clause meets every condition."""
        # This runs several times for every verb of a corpus, and a loop is faster than `all`.
        for holds, values in self.conditions:  # noqa: SIM110
            if not holds(clause, shape, values):
                return False
        return True


def frame_of(clause: Clause, with_adjuncts: bool = False) -> Frame | None:
    """The subcategorization frame of a clause.

    Args:
        clause: One use of a verb, from `Parser.clauses`.
        with_adjuncts: Count any prepositional phrase next to the verb, as raw VALEX does, and not
            only those that the verb selects. Phrases of time never count.

    Returns:
        The frame, or None for a use that has none: a noun, or a participle before one.
    """
    if not clause.is_predicate:
        return None
    return frame_of_shape(clause, shape_of(clause, with_adjuncts))


def frame_of_shape(clause: Clause, shape: ClauseShape) -> Frame:
    """The frame of the first rule that applies. If none does, the shape is simplified until one does."""
    rules = rules_by_shape()
    for parts in simpler_shapes(shape.parts):
        for rule in rules.get(parts, ()):
            if rule.applies_to(clause, shape):
                phrases = shape.phrases[: _count_prepositional(parts)]
                prepositions = "+".join(phrase.preposition for phrase in phrases)
                particle = clause.particles[0].text if "PRT" in parts else ""
                return Frame(rule.number, prepositions, particle)
    raise LookupError("the frame rules need one for the empty shape, with no conditions")


def simpler_shapes(parts: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """The shape, then what is left as its parts are given up one by one.

    >>> list(simpler_shapes(("NP", "PP", "THAT")))
    [('NP', 'PP', 'THAT'), ('NP', 'THAT'), ('NP',), ()]
    """
    remaining = list(parts)
    while remaining:
        yield tuple(remaining)
        remaining.remove(_least_essential(remaining))
    yield ()


@cache
def rules_by_shape() -> dict[tuple[str, ...], list[FrameRule]]:
    """The rules for each shape, in the order in which they are tried."""
    rules = defaultdict(list)
    for row in resource_rows("grammars", "frames.tsv"):
        conditions = []
        for written in row["conditions"].split():
            name, _, values = written.partition("=")
            conditions.append((CONDITIONS[name], values.split("|")))
        for shape in row["shape"].split("|"):
            parts = tuple(shape.strip("-").split())  # a lone hyphen is the empty shape
            rules[parts].append(FrameRule(row["frame"], tuple(conditions)))
    return dict(rules)


@cache
def frame_names() -> dict[str, str]:
    """The name of each frame by its number: `NP-PP` for `49`."""
    return {row["frame"]: row["name"] for row in resource_rows("grammars", "frames.tsv")}


def _least_essential(parts: list[str]) -> str:
    for part in _LEAST_ESSENTIAL_FIRST:
        if part in parts:
            return part
    return parts[-1]


def _count_prepositional(parts: tuple[str, ...]) -> int:
    """How many of a shape's parts begin with a preposition."""
    count = 0
    for part in parts:
        if part == "PP" or (part.startswith(("P-", "AS-")) and part != "AS-IF"):
            count += 1
    return count
