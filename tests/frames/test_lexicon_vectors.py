"""Building, storing and merging the contextual vectors of verbs."""

import json
import random
from pathlib import Path

import numpy as np
import pytest
from conftest import write

import cpa
from cpa import CpaError
from cpa.frames.lexicon import FrameLexicon
from cpa.frames.sampling import SAMPLE_SIZE, SampledUse, UseSample
from cpa.frames.use_groups import UseGroup, mean_vector

RELEASED = Path(__file__).parents[1] / "released" / "0.1.0" / "frames.json.gz"


def write_lexicon(name, uses, values, encoder="invented"):
    """A lexicon of `stir`, with a group of uses for each value, whose vector is full of it."""
    lexicon = FrameLexicon(settings={"encoder": encoder} if values else {})
    entry = lexicon.verbs["stir"]
    entry.uses = entry.counts["frames"]["24"] = uses
    entry.use_groups = [UseGroup(uses / len(values), np.full(768, value)) for value in values]
    lexicon.save(name)
    return name


def version_of(name):
    return json.loads(Path(name).read_text())["version"]


def test_the_sample_is_bounded_and_the_same_however_the_corpus_is_cut():
    chance = random.Random(0)
    uses = [SampledUse(f"{chance.random():.9f}", f"text {n}", 0, 4) for n in range(200)]
    whole = UseSample()
    whole.offer("stir", uses)
    in_parts = UseSample()
    for start in (150, 0, 50, 100, 0):
        in_parts.add(json.loads(json.dumps({"stir": uses[start : start + 50]})))
    assert in_parts.uses == whole.uses == {"stir": sorted(uses)[:SAMPLE_SIZE]}


def test_a_merge_weighs_each_part_by_its_uses_in_either_order():
    parts = [write_lexicon("a.json", 30, [1.0, 3.0]), write_lexicon("b.json", 10, [-4.0, 8.0])]
    cpa.merge_frames(parts, "ab.json", cpa.Filtering("threshold"))
    cpa.merge_frames(parts[::-1], "ba.json", cpa.Filtering("threshold"))
    groups = cpa.read_lexicon("ab.json").verbs["stir"].use_groups
    assert len(groups) == 2
    assert sum(group.uses for group in groups) == 40
    assert mean_vector(groups) == pytest.approx(2, abs=0.01)
    assert Path("ab.json").read_bytes() == Path("ba.json").read_bytes()
    assert version_of("ab.json") == 2


def test_a_merge_with_a_part_that_has_no_vectors_has_none(caplog):
    cpa.merge_frames([write_lexicon("a.json", 9, [1.0]), write_lexicon("b.json", 9, [])], "ab.json")
    assert not cpa.read_lexicon("ab.json").has_vectors
    assert "Build every part with --vectors" in caplog.text
    assert version_of("ab.json") == 1


def test_merges_that_are_refused():
    parts = [write_lexicon("a.json", 9, [1.0]), write_lexicon("b.json", 9, [1.0], "other")]
    with pytest.raises(CpaError, match="another encoder"):
        cpa.merge_frames(parts, "ab.json")
    with pytest.raises(CpaError, match="no lexicon to merge"):
        cpa.merge_frames([], "ab.json")


def test_a_released_lexicon_still_merges():
    cpa.merge_frames([RELEASED, RELEASED], "twice.json")
    assert (
        cpa.show_frames("throw", "twice.json").uses == 2 * cpa.show_frames("throw", RELEASED).uses
    )
    assert version_of("twice.json") == 1


def test_a_damaged_vector_is_refused():
    text = Path(write_lexicon("a.json", 9, [1.0])).read_text()
    with pytest.raises(CpaError, match="damaged"):
        cpa.read_lexicon(write("cut.json", text.replace("ADwAPAA8", "", 1)))


@pytest.mark.slow
def test_a_build_encodes_a_bounded_sample_of_each_verb_with_enough_uses(monkeypatch):
    encode = cpa.Encoder.encode
    targets = []

    def recording_encode(encoder, requests):
        targets.extend(request.text[slice(*request.spans[0])] for request in requests)
        return encode(encoder, requests)

    monkeypatch.setattr(cpa.Encoder, "encode", recording_encode)
    sentences = [f"She stirred {count} pots." for count in range(2, 47)] + ["He slept."]
    corpus = write("corpus.txt", "\n".join(sentences))
    summary = cpa.build_frames([corpus], "vectors.json", vectors=True)
    cpa.build_frames([corpus], "plain.json")

    assert (summary.verbs, summary.vectors) == (2, 1)
    assert targets == ["stirred"] * SAMPLE_SIZE
    verbs = cpa.read_lexicon("vectors.json").verbs
    assert sum(group.uses for group in verbs["stir"].use_groups) == pytest.approx(45)
    assert verbs["stir"].counts == cpa.read_lexicon("plain.json").verbs["stir"].counts


def test_a_device_is_refused_without_vectors():
    corpus = write("corpus.txt", "She stirred the soup.")
    with pytest.raises(CpaError, match="Add --vectors"):
        cpa.build_frames([corpus], "frames.json", device="cuda")
