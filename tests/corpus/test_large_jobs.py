"""Commands that spread a corpus over workers, and resume after a kill."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from conftest import EXAMPLE_ENTRY, SMALL_ENCODER, example_lines, run_cpa, write
from distributed import Client, LocalCluster

import cpa
from cpa import CpaError, Workers
from cpa.support.cache import cache_folder

pytestmark = pytest.mark.slow


@pytest.fixture
def corpus():
    return write("corpus.txt", "".join(f"{line.text}\n" for line in example_lines()))


@pytest.fixture
def big():
    """Several chunks for each command, and the commands that read them."""
    filler = " Nothing else of any note was seen or heard by anyone on that day" + " 0" * 60
    write(
        "big.txt",
        "".join(f"{line.text}{filler} {n}.\n" for n in range(9) for line in example_lines()),
    )
    write("lines.txt", "".join(f"{line.text}\n" for _ in range(6) for line in example_lines()))
    return {
        "frames.json": ["frames", "build", "big.txt", "--verbs", write("verbs.txt", "throw\n")],
        "uses.tsv": ["concordance", "throw", "big.txt"],
        "labels.tsv": [
            "predict",
            "throw",
            "lines.txt",
            "--entry",
            EXAMPLE_ENTRY,
            "--parser",
            "en_core_web_md",
            "--encoder",
            SMALL_ENCODER,
        ],
    }


def test_one_process_two_processes_and_a_cluster_that_loses_a_worker_agree(big):
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        Client(cluster) as client,
    ):
        for name, command in big.items():
            for jobs in (1, 2):
                assert run_cpa(*command, "-o", f"{jobs}{name}", "--jobs", jobs).code == 0
            arguments = [
                *map(str, command),
                "-o",
                f"3{name}",
                "--scheduler",
                cluster.scheduler_address,
            ]
            process = subprocess.Popen([sys.executable, "-m", "cpa", *arguments])
            if name == "frames.json":
                pids = client.run(os.getpid)
                while not (
                    busy := [worker for worker, tasks in client.processing().items() if tasks]
                ):
                    assert process.poll() is None
                    time.sleep(0.05)
                os.kill(pids[busy[0]], getattr(signal, "SIGKILL", signal.SIGTERM))
            assert process.wait() == 0
            assert len({Path(f"{n}{name}").read_bytes() for n in (1, 2, 3)}) == 1


@pytest.mark.parametrize("name", ["frames.json", "uses.tsv", "labels.tsv"])
def test_a_killed_run_resumes_with_the_same_result(big, name):
    journals = set(cache_folder().glob("jobs/*"))
    process = subprocess.Popen(
        [sys.executable, "-m", "cpa", *map(str, big[name]), "-o", name, "--jobs", "1"]
    )
    while not any(path.stat().st_size for path in set(cache_folder().glob("jobs/*")) - journals):
        assert process.poll() is None
        time.sleep(0.02)
    process.kill()
    process.wait()
    assert not Path(name).exists()
    assert "Resuming" in run_cpa(*big[name], "-o", name).err
    assert "Resuming" not in run_cpa(*big[name], "-o", f"whole{name}").err
    assert Path(name).read_bytes() == Path(f"whole{name}").read_bytes()


def test_a_missing_scheduler_address_is_reported(corpus):
    with pytest.raises(CpaError, match="no Dask scheduler"):
        cpa.build_frames([corpus], "l.json", workers=Workers(scheduler="nonsense://"))
