"""A clause together with the vectors of its words in context."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np

from cpa.semantics.phrase import Phrase
from cpa.senses.encoder import Encoder, EncodingRequest
from cpa.senses.space import has_sense_space
from cpa.syntax.clause import Clause, Span

# The rows of `Usage.vectors`. The satellite is the first particle or prepositional phrase.
VECTOR_BLOCKS = ("target", "object", "satellite", "sentence")
NO_SPAN = (0, 0)  # for which an encoder gives zeros
_SHARED_WINDOW = 400  # characters from a sentence's first target to its last that one window holds


@dataclass(frozen=True, slots=True, eq=False)
class Usage:
    """One use of a verb: its clause and, if there is an encoder, its vectors."""

    clause: Clause
    vectors: np.ndarray | None = None  # a row for each of VECTOR_BLOCKS
    head_vectors: Mapping[Span, np.ndarray] = field(default_factory=dict)  # of its noun phrases
    has_sense_space: bool = False  # whether the sense space fits these vectors


class RoleRow(IntEnum):
    """The words by which a line and a made-up example are compared, in the order of their vectors."""

    VERB = 0
    SUBJECT = 1
    OBJECT = 2
    PREPOSITIONAL_OBJECT = 3


def usages_of(clauses: Sequence[Clause], encoder: Encoder | None) -> list[Usage]:
    """The clauses with their vectors, or without any if there is no encoder."""
    if encoder is None:
        return [Usage(clause) for clause in clauses]
    requests = [_request_for(clause) for clause in clauses]
    encoded = encoder.encode(requests)
    fits_space = has_sense_space(encoder)
    first_head = len(VECTOR_BLOCKS)
    return [
        Usage(
            clause=clause,
            vectors=rows[:first_head],
            head_vectors=dict(zip(request.spans[first_head:], rows[first_head:], strict=True)),
            has_sense_space=fits_space,
        )
        for clause, request, rows in zip(clauses, requests, encoded, strict=True)
    ]


def block_vectors(usages: Sequence[Usage], block: str) -> np.ndarray:
    """Each usage's vector for one of VECTOR_BLOCKS."""
    row = VECTOR_BLOCKS.index(block)
    vectors = [usage.vectors[row] for usage in usages if usage.vectors is not None]
    return np.array(vectors).astype(np.float32)  # twice as fast as converting each row


def verb_vectors(usages: Sequence[Usage]) -> np.ndarray:
    """Each usage's vector for the verb itself."""
    return block_vectors(usages, "target")


def role_vectors(usages: Sequence[Usage], role: RoleRow) -> np.ndarray:
    """Each usage's vector for the word that plays a role, or zeros if none does."""
    if role is RoleRow.VERB:
        return verb_vectors(usages)
    assert usages[0].vectors is not None
    vectors = np.zeros((len(usages), usages[0].vectors.shape[1]), np.float32)
    for row, usage in enumerate(usages):
        if phrases := _phrases_in_role(usage.clause, role):
            vectors[row] = usage.head_vectors[phrases[0].head]
    return vectors


def _phrases_in_role(clause: Clause, role: RoleRow) -> Sequence[Phrase]:
    """The noun phrases that play a role. The noun after a participle counts as its object."""
    if role is RoleRow.SUBJECT:
        return () if clause.modified else clause.subjects
    if role is RoleRow.OBJECT:
        return (clause.modified,) if clause.modified else (*clause.objects, *clause.complements)
    return adjacent_prepositional_objects(clause)


def adjacent_prepositional_objects(clause: Clause) -> list[Phrase]:
    """The noun phrases of the prepositional phrases that stand next to the verb."""
    phrases: list[Phrase] = []
    for prepositional in clause.prepositionals:
        if prepositional.adjacent:
            phrases += prepositional.objects
    return phrases


def _noun_phrases(clause: Clause) -> Iterator[Phrase]:
    yield from (*clause.subjects, *clause.objects, *clause.indirect_objects, *clause.complements)
    for prepositional in clause.prepositionals:
        yield from prepositional.objects
    if clause.modified:
        yield clause.modified


def _request_for(clause: Clause) -> EncodingRequest:
    """A span for each of VECTOR_BLOCKS, and then one for the head of each noun phrase."""
    length = len(clause.text)
    satellites = [particle.span for particle in clause.particles]
    satellites += [phrase.span for phrase in clause.prepositionals if phrase.adjacent]
    heads = {phrase.head for phrase in _noun_phrases(clause)}
    spans = (
        clause.span,
        clause.objects[0].head if clause.objects else NO_SPAN,
        min(satellites, default=NO_SPAN),
        (0, length),
        *sorted(heads),
    )
    within_text = tuple((min(start, length), min(end, length)) for start, end in spans)
    return EncodingRequest(clause.text, within_text)


def encoded_together(
    clauses: Sequence[Clause], encoder: Encoder
) -> dict[EncodingRequest, np.ndarray]:
    """The answers to what `usages_of` will ask the encoder, from one pass over each sentence.

    The window then reaches round all of a sentence's targets. Only in a long sentence with
    several is that more than a target alone would see.
    """
    groups = _by_window(sorted({_request_for(clause) for clause in clauses}))
    merged_requests = [_merged(group) for group in groups]
    encoded = encoder.encode(merged_requests)

    answers: dict[EncodingRequest, np.ndarray] = {}
    for group, merged, rows in zip(groups, merged_requests, encoded, strict=True):
        for request in group:
            answers[request] = rows[[merged.spans.index(span) for span in request.spans]]

    # Text with a word piece to each letter can push a target out of the shared window.
    lost = [request for request, rows in answers.items() if not rows[0].any()]
    if lost:
        answers.update(zip(lost, encoder.encode(lost), strict=True))
    return answers


def _by_window(requests: Sequence[EncodingRequest]) -> list[list[EncodingRequest]]:
    """Sorted requests, in groups whose targets fit into one window on one text."""
    groups: list[list[EncodingRequest]] = []
    for request in requests:
        if groups and _share_a_window(groups[-1][0], request):
            groups[-1].append(request)
        else:
            groups.append([request])
    return groups


def _share_a_window(first: EncodingRequest, last: EncodingRequest) -> bool:
    start, end = _across_targets(first, last)
    return first.text == last.text and end - start <= _SHARED_WINDOW


def _across_targets(first: EncodingRequest, last: EncodingRequest) -> Span:
    """The span from the start of one request's target to the end of the other's."""
    return first.spans[0][0], last.spans[0][1]


def _merged(group: Sequence[EncodingRequest]) -> EncodingRequest:
    """One request for every span of the group, whose target reaches across all of theirs."""
    if len(group) == 1:
        return group[0]
    spans = {span for request in group for span in request.spans}
    return EncodingRequest(group[0].text, (_across_targets(group[0], group[-1]), *sorted(spans)))
