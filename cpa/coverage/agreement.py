"""Agreement between annotators, as in section 2.1 of Holub et al. (2012)."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from statistics import fmean

from cpa.corpus.labels import clean_label, label_order, pattern_of
from cpa.corpus.lines import Line
from cpa.io.tables.reading import column_key
from cpa.support.errors import CpaError

_ACCEPTABLE = {"also", "acceptable", "alternatives", "acceptablelabels", "otherlabels"}
Key = tuple[str, int]


@dataclass(frozen=True, slots=True)
class Pair:
    annotators: tuple[str, str]
    observed: float
    kappa: float | None  # Cohen's
    kappa_with_suffixes: float | None
    confusion: dict[str, dict[str, int]]  # the first's label -> the second's -> lines


@dataclass(frozen=True, slots=True)
class Accuracy:
    annotator: str
    lines: int
    best: float  # against the one best label
    acceptable: float


@dataclass(frozen=True, slots=True)
class Dispute:
    id: str
    text: str
    labels: list[str]
    line: Line = field(repr=False)


@dataclass(frozen=True, slots=True)
class Agreement:
    annotators: list[str]
    lines: int
    left_out: dict[str, int]  # labelled lines that some other annotator lacks
    kappa: float | None  # Fleiss', without exploitation suffixes
    kappa_with_suffixes: float | None
    pairs: list[Pair]
    accuracy: list[Accuracy]
    disagreements: list[Dispute]


@dataclass(frozen=True, slots=True)
class Concord:
    """Agreement in brief: means over the pairs of annotators, weighted by the lines that they share."""

    annotators: int
    lines: int  # that two or more have labelled
    observed: float
    kappa: float | None


def concord(files: Mapping[str, Iterable[Line]]) -> Concord | None:
    """Annotators need not all have the same lines. None, if no two share one."""
    labelled = {name: _by_key(lines) for name, lines in files.items()}
    pairs, doubled = [], set()
    for a, b in combinations(labelled, 2):
        if shared := [key for key in labelled[a] if key in labelled[b]]:
            first, second = ([labelled[name][key].label for key in shared] for name in (a, b))
            pairs.append((_pair((a, b), first, second), len(shared)))
            doubled.update(shared)
    if not pairs:
        return None
    kappas = [(pair.kappa, lines) for pair, lines in pairs if pair.kappa is not None]
    return Concord(
        len({name for pair, _ in pairs for name in pair.annotators}),
        len(doubled),
        fmean([pair.observed for pair, _ in pairs], [lines for _, lines in pairs]),
        fmean([kappa for kappa, _ in kappas], [lines for _, lines in kappas]) if kappas else None,
    )


def measure_agreement(
    files: Mapping[str, Iterable[Line]], adjudicated: Iterable[Line] = ()
) -> Agreement:
    labelled = {name: _by_key(lines) for name, lines in files.items()}
    first = next(iter(labelled.values()))
    shared = [key for key in first if all(key in own for own in labelled.values())]
    if not shared:
        raise CpaError("no line is labelled in every file", "Give each annotator the same lines.")
    labels = {name: [own[key].label for key in shared] for name, own in labelled.items()}
    gold = _by_key(adjudicated)
    return Agreement(
        list(labels),
        len(shared),
        {name: len(own) - len(shared) for name, own in labelled.items()},
        _kappa(list(labels.values()), pattern_of, cohen=False),
        _kappa(list(labels.values()), str, cohen=False),
        [_pair((a, b), labels[a], labels[b]) for a, b in combinations(labels, 2)],
        [_accuracy(name, own, gold) for name, own in labelled.items() if gold],
        [
            Dispute(first[key].id, first[key].marked(), list(row), first[key])
            for key, row in zip(shared, zip(*labels.values(), strict=True), strict=True)
            if len(set(row)) > 1
        ],
    )


def _by_key(lines: Iterable[Line]) -> dict[Key, Line]:
    seen: Counter[str] = Counter()
    found = {}
    for line in lines:
        seen[line.key] += 1
        if line.label:
            found[line.key, seen[line.key]] = line
    return found


def _kappa(
    columns: Sequence[Sequence[str]], simplify: Callable[[str], str], cohen: bool
) -> float | None:
    """None when only one label was ever used, which leaves kappa undefined."""
    from nltk.metrics.agreement import AnnotationTask

    data = [
        (coder, item, simplify(label))
        for coder, own in enumerate(columns)
        for item, label in enumerate(own)
    ]
    if len({label for _, _, label in data}) < 2:
        return None
    task = AnnotationTask(data)
    return task.kappa() if cohen else task.pi()  # NLTK's `pi` is Fleiss' kappa


def _pair(names: tuple[str, str], first: list[str], second: list[str]) -> Pair:
    confusion: dict[str, Counter[str]] = defaultdict(Counter)
    for a, b in zip(first, second, strict=True):
        confusion[pattern_of(a)][pattern_of(b)] += 1
    return Pair(
        names,
        sum(row[label] for label, row in confusion.items()) / len(first),
        _kappa([first, second], pattern_of, cohen=True),
        _kappa([first, second], str, cohen=True),
        {label: dict(confusion[label]) for label in sorted(confusion, key=label_order)},
    )


def _accuracy(name: str, own: dict[Key, Line], gold: dict[Key, Line]) -> Accuracy:
    keys = own.keys() & gold.keys()
    if not keys:
        raise CpaError(f"the adjudicated file has none of {name}'s lines", "Check the file.")
    best = acceptable = 0
    for key in keys:
        cells = (
            cell for column, cell in gold[key].extra.items() if column_key(column) in _ACCEPTABLE
        )
        listed = [
            *re.split(r"[\s,;|/]+", gold[key].label),
            *re.split(r"[\s,;|/]+", " ".join(cells)),
        ]
        allowed = [pattern_of(clean_label(label)) for label in listed]
        best += pattern_of(own[key].label) == allowed[0]
        acceptable += pattern_of(own[key].label) in allowed
    return Accuracy(name, len(keys), best / len(keys), acceptable / len(keys))
