import hashlib
import io
import json
import os
import socket
import tarfile
import threading
import zipfile
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from conftest import SMALL_ENCODER, run_cpa, write
from ml_dtypes import bfloat16
from safetensors.numpy import load_file, save_file

import cpa
from cpa.commands.setup import announce_downloads
from cpa.io.downloads import Package, fetch
from cpa.senses.encoder import Request
from cpa.support.progress import reporting, silent
from cpa.syntax.transformers import hub


@pytest.fixture
def package(folder):
    """A one-package conda channel on a local server."""
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as archive:
        archive.add(write("meta.json", "{}"))
    tar = packed.getvalue()
    stored_zstd = b"\x28\xb5\x2f\xfd\x00\x58" + (len(tar) << 3 | 1).to_bytes(3, "little") + tar
    with zipfile.ZipFile(conda := io.BytesIO(), "w") as archive:
        archive.writestr("pkg-tiny-1-0.tar.zst", stored_zstd)
    data = conda.getvalue()
    checksum = hashlib.sha256(data).hexdigest()
    record = {
        "name": "tiny",
        "version": "1",
        "build": "0",
        "build_number": 0,
        "depends": [],
        "sha256": checksum,
    }
    write("channel/noarch/tiny-1-0.conda", data)
    write(
        "channel/noarch/repodata.json",
        json.dumps({"info": {"subdir": "noarch"}, "packages.conda": {"tiny-1-0.conda": record}}),
    )
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield Package(
            "tiny", "1", checksum, len(data), f"http://127.0.0.1:{server.server_port}/channel"
        )
        server.shutdown()


def test_a_package_is_unpacked_only_if_its_checksum_is_right(package, folder):
    with pytest.raises(cpa.CpaError, match="wrong checksum"):
        fetch(replace(package, sha256="0" * 64), folder / "model")
    assert not (folder / "model").exists()
    fetch(package, folder / "model")
    assert (folder / "model/meta.json").read_text() == "{}"


def test_an_unreachable_channel_gives_one_message_with_the_fix(package, folder):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))  # ours, but not listening
        gone = replace(package, channel=f"http://127.0.0.1:{silent.getsockname()[1]}/channel")
        with pytest.raises(cpa.CpaError, match=r"cannot download.*cpa download"):
            fetch(gone, folder / "model")


def test_offline_with_no_encoder_names_the_model_that_needs_none(folder):
    run = run_cpa(
        "train",
        "throw",
        env=os.environ
        | {
            "HF_HUB_OFFLINE": "1",
            "HF_HUB_CACHE": str(folder / "empty"),
            "CPA_CACHE": str(folder / "cache"),
        },
    )
    assert run.code == 2
    assert "--model T1" in run.err
    assert not (folder / "models").exists()


def vector(encoder, left, word, right):
    (found,) = encoder.encode([Request(left + word + right, ((len(left), len(left + word)),))])
    return found[0].astype(float) / np.linalg.norm(found[0].astype(float))


def test_a_words_vector_follows_its_context():
    encoder = cpa.Encoder(SMALL_ENCODER, cached=False)
    firm, shop, race = (
        vector(encoder, "She ", "runs", right)
        for right in (" a company.", " a business.", " ten miles.")
    )
    assert firm @ shop > firm @ race + 0.05


def test_a_long_line_is_windowed_round_the_target():
    encoder = cpa.Encoder(SMALL_ENCODER, cached=False)
    near, far = (
        vector(encoder, "and so on " * times, "runs", " a shop" + " and so on" * times)
        for times in (30, 900)
    )
    assert near @ far > 0.999


def test_an_encoder_in_a_folder_gives_the_same_vectors(folder, monkeypatch):
    by_name = vector(cpa.Encoder(SMALL_ENCODER), "She ", "runs", " a shop.")
    for name in (hub.CONFIG, hub.TOKENIZER, hub.WEIGHTS):
        write(f"own/{name}", hub.encoder_file(SMALL_ENCODER, name).read_bytes())
    monkeypatch.setenv("CPA_CACHE", str(folder / "cache"))
    assert vector(cpa.Encoder("own"), "She ", "runs", " a shop.") @ by_name > 0.999


@pytest.mark.parametrize(("kind", "shards"), [(bfloat16, 1), (np.float32, 3)])
def test_bfloat16_and_sharded_weights_are_read(folder, monkeypatch, kind, shards):
    by_name = vector(cpa.Encoder(SMALL_ENCODER), "She ", "runs", " a shop.")
    for name in (hub.CONFIG, hub.TOKENIZER):
        write(f"own/{name}", hub.encoder_file(SMALL_ENCODER, name).read_bytes())
    tensors = load_file(hub.encoder_file(SMALL_ENCODER, hub.WEIGHTS))
    files = {
        key: f"model-{at % shards}.safetensors" if shards > 1 else hub.WEIGHTS
        for at, key in enumerate(tensors)
    }
    for file in set(files.values()):
        save_file(
            {key: tensors[key].astype(kind) for key in files if files[key] == file}, f"own/{file}"
        )
    if shards > 1:
        write(f"own/{hub.SHARD_INDEX}", json.dumps({"weight_map": files}))
    monkeypatch.setenv("CPA_CACHE", str(folder / "cache"))
    assert vector(cpa.Encoder("own"), "She ", "runs", " a shop.") @ by_name > 0.99


def test_a_file_that_the_hub_counts_on_two_bars_is_counted_once():
    steps = []
    bar = hub.relay(steps.append)
    with bar(total=100) as received, bar(total=100, initial=10) as written:
        for _ in range(3):
            received.update(30)
            written.update(30)
    assert sum(steps) == 100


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


def test_a_small_download_gets_no_line_of_its_own(package, folder):
    shown = []
    with reporting(
        lambda description, total: shown.append(description) or silent(description, total)
    ):
        fetch(package, folder / "small")
        fetch(replace(package, size=30_400_000), folder / "large")
    assert shown == ["Downloading tiny (30 MB)"]


def test_only_what_the_conversion_writes_is_kept(package, folder):
    fetch(
        package,
        folder / "kept/model",
        lambda old, new: (old / "meta.json").rename(new / "converted"),
    )
    assert [path.name for path in (folder / "kept").rglob("*")] == ["model", "converted"]


def test_the_users_mirror_is_used(package, folder, monkeypatch):
    absent = package.channel.replace("/channel", "/absent")
    write("home/config.toml", f'[mirrors]\n"{absent}" = ["{package.channel}"]\n')
    monkeypatch.setenv("PIXI_HOME", str(folder / "home"))
    fetch(replace(package, channel=absent), folder / "model")
    assert (folder / "model/meta.json").is_file()


def test_a_passing_server_error_is_retried(package, folder, monkeypatch):
    serve, failed = SimpleHTTPRequestHandler.do_GET, []

    def fail_once(handler):
        if handler.path.endswith(".conda") and not failed:
            failed.append(handler.path)
            return handler.send_error(503)
        return serve(handler)

    monkeypatch.setattr(SimpleHTTPRequestHandler, "do_GET", fail_once)
    fetch(package, folder / "model")
    assert failed
    assert (folder / "model/meta.json").is_file()
