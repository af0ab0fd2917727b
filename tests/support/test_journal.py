"""Resuming a job from its journal, which leaves the user's own files in the cache alone."""

import os
import stat
import time

import pytest
from conftest import users_files, write

from cpa.support.cache import Store, cache_folder
from cpa.support.parallel import Workers, map_chunks

CHUNKS = ["The ferry docked.", "A gull screamed.", "Nobody waved."]
HASH = "0123456789abcdef" * 2
has_modes = pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")


@pytest.fixture(autouse=True)
def cache(folder, monkeypatch):
    monkeypatch.setenv("CPA_CACHE", str(folder / "cache"))
    return folder / "cache"


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def aged(path, days):
    then = time.time() - days * 24 * 3600
    os.utime(path, (then, then))
    return path


def interrupted_job(job="job"):
    """The journal of a job that stopped after two chunks."""
    before = set(cache_folder().glob("jobs/*"))
    results = map_chunks(str.upper, CHUNKS, Workers(1), job)
    next(results)
    next(results)
    results.close()
    (journal,) = set(cache_folder().glob("jobs/*")) - before
    return journal


def chunks_worked_on(chunks):
    worked = []

    def work(chunk):
        worked.append(chunk)
        return chunk.upper()

    results = [result for _, result in map_chunks(work, chunks, Workers(1), "job")]
    assert results == [chunk.upper() for chunk in chunks]
    return worked


def test_the_users_files_stay_however_old(cache):
    for name in ("jobs/cv.txt", "jobs/bid.sealed", "jobs/2019/offer.txt", "locks/a", "parsers/b"):
        aged(write(cache / name, "mine"), days=400)
    before = users_files(cache)
    chunks_worked_on(CHUNKS)
    assert users_files(cache) == before


@has_modes
def test_the_users_folders_keep_their_modes_and_our_files_are_private(cache):
    (cache / "jobs").mkdir(parents=True)
    cache.chmod(0o775)
    (cache / "jobs").chmod(0o755)
    Store("trees").put({"key": b"a parse"})
    journal = interrupted_job()
    assert (mode(cache), mode(cache / "jobs")) == (0o775, 0o755)
    assert (mode(cache / "trees.sqlite"), mode(journal)) == (0o600, 0o600)


@has_modes
def test_a_new_cache_folder_is_private(cache):
    assert (mode(interrupted_job().parent), mode(cache)) == (0o700, 0o700)


def test_our_journals_are_removed_after_a_week(cache):
    aged(interrupted_job("old"), days=8)
    recent = aged(interrupted_job("recent"), days=6)
    aged(write(cache / f"jobs/{HASH}.sealed", "x"), days=8)
    recent_sealed = aged(write(cache / f"jobs/{HASH[::-1]}.sealed", "x"), days=6)
    chunks_worked_on(CHUNKS)
    assert set((cache / "jobs").iterdir()) == {recent, recent_sealed}


def test_an_interrupted_job_resumes_and_then_leaves_no_journal():
    journal = interrupted_job()
    assert chunks_worked_on(CHUNKS) == CHUNKS[2:]
    assert not journal.exists()


def test_a_changed_chunk_is_worked_on_again():
    interrupted_job()
    changed = [CHUNKS[0], "A tern screamed.", CHUNKS[2]]
    assert chunks_worked_on(changed) == changed[1:]


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:-1], lambda data: data[:-40], lambda data: data[:-6] + bytes(6)],
    ids=["cut in the result", "cut in the checksum", "overwritten"],
)
def test_a_torn_record_is_worked_on_again(damage):
    journal = interrupted_job()
    journal.write_bytes(damage(journal.read_bytes()))
    assert chunks_worked_on(CHUNKS) == CHUNKS[1:]
