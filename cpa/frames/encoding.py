"""Giving the verbs of a lexicon their vectors, from a sample of their uses."""

from __future__ import annotations

from functools import partial
from typing import Any

from cpa.frames.lexicon import FrameLexicon
from cpa.frames.sampling import SampledUse, UseSample
from cpa.frames.use_groups import UseGroup, plain_groups, read_groups, two_groups
from cpa.senses.encoder import Encoder, EncodingRequest
from cpa.support.cache import digest
from cpa.support.parallel import Workers, batched, map_chunks
from cpa.support.progress import log, track

# Far fewer than a verb needs to be classified, since parts of a corpus may be merged later.
LEAST_USES_FOR_A_VECTOR = 5
_VERBS_PER_CHUNK = 20  # a few seconds' work

_SampledVerb = tuple[str, int, list[SampledUse]]  # a verb, its uses in the corpus, and its sample


def add_vectors(
    lexicon: FrameLexicon, sample: UseSample, encoder: Encoder, workers: Workers, job: str
) -> None:
    """Encode the sampled uses of each verb that has enough, and store their means in the lexicon.

    `job` is a key for the corpus and its settings, under which an interrupted run is resumed.
    """
    verbs = [
        (verb, entry.uses, sample.uses[verb])
        for verb, entry in sorted(lexicon.verbs.items())
        if entry.uses >= LEAST_USES_FOR_A_VECTOR
    ]
    if not verbs:
        log.warning(f"No verb has {LEAST_USES_FOR_A_VECTOR} uses, so none has a vector.")
    encoder = encoder.pinned()
    name = f"{encoder.name} {encoder.revision} layer {encoder.layer}"
    lexicon.settings["encoder"] = name
    chunks = list(batched(verbs, _VERBS_PER_CHUNK))
    results = map_chunks(partial(_encode_verbs, encoder), chunks, workers, digest(job, name))
    for _, groups_by_verb in track(results, "Encoding verbs", len(chunks)):
        for verb, groups in groups_by_verb.items():
            lexicon.verbs[verb].use_groups = read_groups(groups)


def _encode_verbs(encoder: Encoder, verbs: list[_SampledVerb]) -> dict[str, Any]:
    """The groups of each verb's uses, as JSON data."""
    requests = [
        EncodingRequest(use.text, ((use.start, use.end),))
        for _, _, sampled in verbs
        for use in sampled
    ]
    vectors = (spans[0] for spans in encoder.encode(requests))
    groups_by_verb = {}
    for verb, uses, sampled in verbs:
        single_uses = [UseGroup(uses / len(sampled), next(vectors)) for _ in sampled]
        groups_by_verb[verb] = plain_groups(two_groups(single_uses))
    return groups_by_verb
