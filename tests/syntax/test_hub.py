"""Fetching models from the Hugging Face hub, and telling the user of it."""

import os
import threading

import pytest
from conftest import run_cpa, write

import cpa
from cpa.commands.download import announce_downloads, fetch_side_by_side
from cpa.syntax.transformers import hub


@pytest.mark.slow
def test_offline_with_no_encoder_names_the_model_that_needs_none(folder):
    offline = {
        "HF_HUB_OFFLINE": "1",
        "HF_HUB_CACHE": str(folder / "empty"),
        "CPA_CACHE": str(folder / "cache"),
    }
    run = run_cpa("train", "throw", env=os.environ | offline)
    assert run.code == 2
    assert "--model T1" in run.err
    assert not (folder / "models").exists()


def test_a_file_that_the_hub_counts_on_two_bars_is_counted_once():
    steps = []
    bar = hub.progress_bar_class(steps.append)
    with bar(total=100) as received, bar(total=100, initial=10) as written:
        for _ in range(3):
            received.update(30)
            written.update(30)
    assert sum(steps) == 100


@pytest.mark.slow
def test_first_downloads_are_announced_with_their_total(folder, monkeypatch, caplog):
    caplog.set_level("INFO", "cpa")
    cpa.Parser().fetch()
    announce_downloads(cpa.Parser(), None)
    assert not caplog.messages
    monkeypatch.setenv("CPA_CACHE", str(folder / "cache"))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(folder / "hub"))
    announce_downloads(cpa.Parser(), cpa.Encoder())
    assert caplog.messages == [
        "To be downloaded, this once: en_core_web_trf (451 MB), FacebookAI/roberta-base (499 MB); 950 MB in all."
    ]


def test_a_parser_and_an_encoder_are_fetched_side_by_side(monkeypatch):
    both_started = threading.Barrier(2, timeout=30)
    arrivals = []
    monkeypatch.setattr(cpa.Parser, "bytes_to_fetch", lambda parser: 1)
    monkeypatch.setattr(cpa.Parser, "fetch", lambda parser: arrivals.append(both_started.wait()))
    monkeypatch.setattr(cpa.Encoder, "converted", lambda _: arrivals.append(both_started.wait()))
    fetch_side_by_side([cpa.Parser()], [cpa.Encoder()])
    assert sorted(arrivals) == [0, 1]


def test_fetched_weights_are_not_kept(folder, monkeypatch):
    def download(name, filename, *, local_dir, **options):
        return write(local_dir / filename, "weights")

    monkeypatch.setenv("CPA_CACHE", str(folder / "cache"))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(folder / "hub"))
    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    monkeypatch.setattr(hub, "_size_on_hub", lambda *arguments: 7)
    with hub.weight_files(cpa.Encoder().name) as (weights,):
        assert weights.read_text() == "weights"
    assert not [path for path in folder.rglob("*") if path.is_file()]
