"""Steps that are kept from one run to the next."""

import os
import pickle
from pathlib import Path

import numpy as np
import pytest
from conftest import write

from cpa.semantics.phrase import Phrase
from cpa.support import kept
from cpa.support.cache import Store, digest
from cpa.support.kept import NOTHING_KEPT, KeptSteps
from cpa.syntax.clause import Token, Use


@pytest.fixture(autouse=True)
def cache(folder, monkeypatch):
    monkeypatch.setenv("CPA_CACHE", str(folder / "cache"))
    return folder / "cache"


def test_a_step_is_made_once_for_the_same_inputs():
    made = [Phrase("oaks", "oak", "NNS", (0, 4)), Token("oaks", "oak", "NNS", (0, 4)), Use.VERB]
    assert KeptSteps.depending_on("fell").get("words", lambda: made) is made
    assert KeptSteps.depending_on("fell").get("words", list) == made
    assert KeptSteps.depending_on("fell").get("other words", list) == []
    assert KeptSteps.depending_on("fall").get("words", list) == []


def test_arrays_come_back_as_they_were():
    arrays = {"whole": np.eye(3, dtype=np.float16), "part": np.eye(3)[::2], "text": np.full(2, "")}
    KeptSteps("key").save(arrays)
    loaded = KeptSteps("key").load([*arrays, "missing"])
    assert loaded.keys() == arrays.keys()
    for name, array in arrays.items():
        np.testing.assert_array_equal(loaded[name], array, strict=True)


def test_a_step_does_not_outlive_the_tables_that_made_it(monkeypatch):
    monkeypatch.setenv("CPA_DATA", "data")
    KeptSteps.depending_on("fell").save({"step": "old"})
    write("data/lexicons/coercions.tsv", "type\tstands for\n")
    assert KeptSteps.depending_on("fell").get("step", lambda: "new") == "new"


def test_with_no_key_the_cache_is_not_touched(cache):
    assert [NOTHING_KEPT.get("step", make) for make in (list, dict)] == [[], {}]
    assert not cache.exists()


def test_the_job_goes_on_without_a_usable_cache(monkeypatch):
    monkeypatch.setenv("CPA_CACHE", str(write("a file", "and no folder").absolute()))
    assert KeptSteps("key").get("step", lambda: "made") == "made"


class MakesAFolder:
    def __reduce__(self):
        return os.mkdir, ("made by a pickle",)


@pytest.mark.parametrize(
    "data", [b"", pickle.dumps(["cut", "short"])[:-4], pickle.dumps(MakesAFolder())]
)
def test_what_is_damaged_or_no_data_is_replaced(data):
    Store("steps").put({digest("key", "step"): data})
    assert KeptSteps("key").get("step", lambda: "made") == "made"
    assert KeptSteps("key").load(["step"]) == {"step": "made"}
    assert not Path("made by a pickle").exists()


def test_the_oldest_steps_make_room(monkeypatch):
    monkeypatch.setattr(kept, "_MOST_BYTES", 2_500)
    for name in "abac":
        KeptSteps("key").save({name: bytes(1_000)})
    assert set(KeptSteps("key").load("abc")) == {"a", "c"}
