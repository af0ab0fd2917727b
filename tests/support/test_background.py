"""Jobs that run in other threads."""

import time

import pytest

import cpa
from cpa.support.background import in_background, stop_if_cancelled
from cpa.support.progress import reporting, silent, stage


def fail():
    raise cpa.CpaError("the job failed", "Try again.")


def test_a_jobs_error_is_raised_after_the_block():
    with pytest.raises(cpa.CpaError, match="the job failed"), in_background([fail]):
        pass


def test_an_error_in_the_block_stops_the_jobs_and_waits_for_them():
    steps = []

    def long_job():
        try:
            for _ in range(3_000):
                stop_if_cancelled()
                time.sleep(0.01)
            steps.append("finished")
        finally:
            steps.append("tidied up")

    with pytest.raises(cpa.CpaError), in_background([long_job]):
        fail()
    assert steps == ["tidied up"]


def test_a_job_reports_its_progress_as_the_block_does():
    shown = []

    def record(description, total):
        shown.append(description)
        return silent(description, total)

    with reporting(record), in_background([lambda: stage("Working")]):
        pass
    assert shown == ["Working"]
