"""A clause with the vectors of its words in context."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from cpa.semantics.lexicon import content_of
from cpa.senses.encoder import Encoder, Request
from cpa.syntax.clause import Clause, Phrase, Span

VECTOR_BLOCKS = ("target", "object", "satellite", "sentence")
_TOGETHER = 400  # characters from a sentence's first target to its last, which one window holds


@dataclass(frozen=True, slots=True, eq=False)
class Usage:
    clause: Clause
    vectors: np.ndarray | None = None  # a row for each of VECTOR_BLOCKS
    heads: Mapping[Span, np.ndarray] = field(default_factory=dict)  # of its noun phrases


def usages_of(clauses: Sequence[Clause], encoder: Encoder | None) -> list[Usage]:
    if encoder is None:
        return [Usage(clause) for clause in clauses]
    requests, blocks = [_request(clause) for clause in clauses], len(VECTOR_BLOCKS)
    return [
        Usage(clause, rows[:blocks], dict(zip(request.spans[blocks:], rows[blocks:], strict=True)))
        for clause, request, rows in zip(clauses, requests, encoder.encode(requests), strict=True)
    ]


def encoded_together(clauses: Sequence[Clause], encoder: Encoder) -> dict[Request, np.ndarray]:
    """What `usages_of` will ask the encoder, answered with one pass over each sentence.

    The window then reaches round all of a sentence's targets. Only in a long sentence with
    several is that more than a target alone would see.
    """
    groups: list[list[Request]] = []
    for request in sorted(set(map(_request, clauses))):
        first = groups[-1][0] if groups else None
        if first and first.text == request.text:
            if request.spans[0][1] - first.spans[0][0] <= _TOGETHER:
                groups[-1].append(request)
                continue
        groups.append([request])
    merged, found = [_merged(group) for group in groups], dict[Request, np.ndarray]()
    for group, whole, rows in zip(groups, merged, encoder.encode(merged), strict=True):
        found |= {own: rows[[whole.spans.index(span) for span in own.spans]] for own in group}
    # Text with a word piece to each letter can push a target out of the shared window.
    if lost := [request for request, rows in found.items() if not rows[0].any()]:
        found.update(zip(lost, encoder.encode(lost), strict=True))
    return found


def _merged(group: Sequence[Request]) -> Request:
    if len(group) == 1:
        return group[0]
    targets = group[0].spans[0][0], group[-1].spans[0][1]
    return Request(group[0].text, (targets, *sorted({span for own in group for span in own.spans})))


def noun_phrases(clause: Clause) -> Iterator[Phrase]:
    yield from (*clause.subjects, *clause.objects, *clause.indirect_objects, *clause.complements)
    yield from (phrase for attached in clause.prepositionals for phrase in attached.objects)
    yield from filter(None, [clause.modified])


def _request(clause: Clause) -> Request:
    """The satellite is the first particle or prepositional phrase."""
    satellites = [particle.span for particle in clause.particles]
    satellites += [phrase.span for phrase in clause.prepositionals if phrase.adjacent]
    spans = (
        clause.span,
        clause.objects[0].head if clause.objects else (0, 0),
        min(satellites, default=(0, 0)),
        (0, len(clause.text)),
        *sorted({content_of(phrase).head for phrase in noun_phrases(clause)}),
    )
    end = len(clause.text)
    return Request(clause.text, tuple((min(a, end), min(b, end)) for a, b in spans))


def role_vectors(usage: Usage) -> np.ndarray:
    """The verb's, the subject's, the object's and a prepositional object's; zeros for none."""
    assert usage.vectors is not None
    clause, nothing = usage.clause, np.zeros_like(usage.vectors[0])
    players = (
        () if clause.modified else clause.subjects,
        (*filter(None, [clause.modified]), *clause.objects, *clause.complements),
        [
            phrase
            for attached in clause.prepositionals
            if attached.adjacent
            for phrase in attached.objects
        ],
    )
    heads = (usage.heads[content_of(own[0]).head] if own else nothing for own in players)
    return np.array([usage.vectors[0], *heads])


def targets(usages: Sequence[Usage]) -> np.ndarray:
    return np.array([usage.vectors[0] for usage in usages if usage.vectors is not None], np.float32)
