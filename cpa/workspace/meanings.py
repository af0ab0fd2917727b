"""What each pattern number meant to the labels, so that a change made by hand is noticed."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from cpa.corpus.labels import pattern_of
from cpa.patterns.model import Entry, PatternText, Problem
from cpa.semantics.words.lists import word_list
from cpa.support.errors import some

Wording = dict[str, list[str]]  # for each number, its pattern and its implicature
_KEPT_WORDS = 0.5  # an edit keeps at least this share of the pattern's or the implicature's words
_NEARLY_SAME = 0.75  # with this share of its words, a pattern may get any new implicature
_NO_OBJECT = frozenset({"no", "obj"})
_EMPTY_WORDS = frozenset(
    {"human", "something", "someone", "somebody", "was", "has", "it", "is", "be", "or", "and"}
)


@dataclass(frozen=True, slots=True)
class Shift:
    """A number that no longer means what it did. `now` is where its pattern went, if anywhere."""

    number: str
    was: str
    now: str | None

    def problem(self, entry: Entry, labelled: int) -> Problem:
        repair, lines = (
            f"`cpa renumber {entry.verb}",
            f"{labelled} line(s) were labelled {self.number}",
        )
        if self.now:
            message = (
                f"{lines} when that was the number of what is now pattern {self.now}. To move the labels "
                f"with their patterns, run {repair} --follow`; if they are right as they are, {repair} --keep`"
            )
        else:
            message = (
                f"{lines} when that number was another pattern's. If it has only been reworded, run "
                f"{repair} --keep`; if not, "
                f"{repair} --follow` gives those labels a number of their own"
            )
        code = "number-moved" if self.now else "number-reused"
        return Problem(code, message, self.number, f"was: {self.was}", path=str(entry.path or ""))


def outdated_copy(path: Path, verb: str, moves: Mapping[str, str]) -> Problem:
    listed = some(f"{old} is now {new}" for old, new in moves.items())
    message = (
        f"these labels are again as they were before a renumbering ({listed}). "
        f"To move them, run `cpa renumber {verb} --follow`; if they are right as they are, `cpa renumber {verb} --keep`"
    )
    return Problem("number-moved", message, path=str(path))


def wording_of(rows: Iterable[PatternText]) -> Wording:
    return {row.number: [row.text, row.implicature] for row in reversed(list(rows))}


def number_of(label: str, numbers: Collection[str]) -> str:
    """The pattern that a label names: `1.2` may be a number of its own, or an exploitation of 1."""
    return label if label in numbers else pattern_of(label)


def relabelled(label: str, moves: Mapping[str, str], numbers: Collection[str]) -> str:
    number = number_of(label, numbers)
    return moves[number] + label[len(number) :] if number in moves else label


def shifts(verb: str, before: Wording, after: Wording) -> list[Shift]:
    """Each changed pattern is paired with the most like one; an edit in place is no shift."""
    gone = [number for number in before if after.get(number) != before[number]]
    come = [number for number in after if before.get(number) != after[number]]
    pairs = [
        (_likeness(verb, before[old], after[new]), old == new, old, new)
        for old in gone
        for new in come
    ]
    found: dict[str, str] = {}
    for likeness, in_place, old, new in sorted(pairs, reverse=True):
        is_free = old not in found and new not in found.values()
        if is_free and (
            _is_edit(verb, before[old], after[new]) if in_place else likeness >= _KEPT_WORDS
        ):
            found[old] = new
    return [
        Shift(old, before[old][0], found.get(old))
        for old in gone
        if found.get(old) != old and (old in found or old in after)
    ]


def _words(verb: str, text: str) -> set[str]:
    return (
        set(re.findall(r"[^\W\d]+", text.lower()))
        - {verb}
        - _EMPTY_WORDS
        - word_list("determiners", "possessives", "auxiliaries")
    )


def _likeness(verb: str, old: list[str], new: list[str]) -> float:
    """The share of words in common, in the pattern and in the implicature."""
    sets = [(_words(verb, a), _words(verb, b)) for a, b in zip(old, new, strict=True)]
    shares = [len(a & b) / len(a | b) for a, b in sets if a and b]
    return sum(shares) / len(shares) if shares else float(old == new)


def _is_edit(verb: str, old: list[str], new: list[str]) -> bool:
    if old[0] == new[0] or (old[1] and old[1] == new[1]):
        return True
    was, now = _words(verb, old[0]), _words(verb, new[0])
    if _NO_OBJECT & was != _NO_OBJECT & now:
        return False
    is_nested, is_close = was <= now or now <= was, len(was & now) >= _NEARLY_SAME * len(was | now)
    if not (old[1] and new[1]):
        return is_nested or is_close
    # An implicature repeats its pattern's types, which prove little.
    small = word_list("prepositions") | was | now
    was_meant, is_meant = _words(verb, old[1]) - small, _words(verb, new[1]) - small
    is_meant_alike = len(was_meant & is_meant) >= _KEPT_WORDS * min(len(was_meant), len(is_meant))
    return is_meant_alike or (
        is_close and (was ^ now).isdisjoint(word_list("particles", "prepositions"))
    )
