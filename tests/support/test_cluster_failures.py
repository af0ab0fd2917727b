"""A Dask cluster that cannot do the work says why."""

import logging
import os
import threading
import time

import dask
import pytest
from distributed import LocalCluster

from cpa import CpaError, Workers
from cpa.support.parallel import map_chunks

pytestmark = pytest.mark.slow


def cluster_of(workers, processes=False):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=processes,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address=None,
    )


def test_work_that_kills_its_workers():
    no_second_try = dask.config.set({"distributed.scheduler.allowed-failures": 0})
    with no_second_try, cluster_of(1, processes=True) as cluster:
        workers = Workers(scheduler=cluster.scheduler_address)
        with pytest.raises(CpaError, match="workers died on the same piece of work"):
            list(map_chunks(os._exit, [1], workers))


def test_a_scheduler_that_is_lost():
    with cluster_of(1) as cluster, pytest.raises(CpaError, match="has dropped the work"):
        workers = Workers(scheduler=cluster.scheduler_address)
        for _ in map_chunks(time.sleep, [0.05] * 20, workers):
            cluster.close()


def test_a_cluster_with_no_worker_is_waited_for(caplog):
    with cluster_of(0) as cluster, caplog.at_level(logging.WARNING, logger="cpa"):

        def add_a_worker():
            deadline = time.monotonic() + 60
            while "Waiting for a worker" not in caplog.text and time.monotonic() < deadline:
                time.sleep(0.02)
            cluster.scale(1)

        threading.Thread(target=add_a_worker).start()
        results = list(map_chunks(abs, [-1], Workers(scheduler=cluster.scheduler_address)))
    assert results == [(-1, 1)] and "Waiting for a worker" in caplog.text
