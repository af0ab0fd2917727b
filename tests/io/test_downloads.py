"""Downloading a conda package, from a channel that the test itself serves."""

import _thread
import hashlib
import io
import json
import signal
import socket
import tarfile
import threading
import zipfile
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from conftest import write

import cpa
from cpa.io.downloads import Package, fetch
from cpa.support.background import in_background
from cpa.support.progress import reporting, silent

pytestmark = pytest.mark.slow  # the server takes half a second to stop


def uncompressed_zstd(data):
    """A Zstandard frame that holds the data as it is, in one block."""
    frame_header = b"\x28\xb5\x2f\xfd\x00\x58"
    block_header = (len(data) << 3 | 1).to_bytes(3, "little")  # the size, and "last block"
    return frame_header + block_header + data


def tar_zst(name):
    """The bytes of a .tar.zst that holds one file, with an empty JSON object in it."""
    tar = io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w") as archive:
        archive.add(write(name, "{}"), arcname=name)
    return uncompressed_zstd(tar.getvalue())


def conda_package():
    """The bytes of a package that holds meta.json, in the three parts that the format requires."""
    conda = io.BytesIO()
    with zipfile.ZipFile(conda, "w") as archive:
        archive.writestr("metadata.json", json.dumps({"conda_pkg_format_version": 2}))
        archive.writestr("info-tiny-1-0.tar.zst", tar_zst("info/index.json"))
        archive.writestr("pkg-tiny-1-0.tar.zst", tar_zst("meta.json"))
    return conda.getvalue()


@pytest.fixture
def package(folder):
    """The one package of a conda channel on a local server."""
    data = conda_package()
    checksum = hashlib.sha256(data).hexdigest()
    record = {
        "name": "tiny",
        "version": "1",
        "build": "0",
        "build_number": 0,
        "depends": [],
        "sha256": checksum,
    }
    index = {"info": {"subdir": "noarch"}, "packages.conda": {"tiny-1-0.conda": record}}
    write("channel/noarch/tiny-1-0.conda", data)
    write("channel/noarch/repodata.json", json.dumps(index))
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        channel = f"http://127.0.0.1:{server.server_port}/channel"
        yield Package("tiny", "1", checksum, len(data), channel)
        server.shutdown()


def test_a_package_is_unpacked_only_if_its_checksum_is_right(package, folder):
    with pytest.raises(cpa.CpaError, match="wrong checksum"):
        fetch(replace(package, sha256="0" * 64), folder / "model")
    assert not (folder / "model").exists()
    fetch(package, folder / "model")
    assert (folder / "model/meta.json").read_text() == "{}"


def test_an_unreachable_channel_gives_one_message_with_the_fix(package, folder):
    with socket.socket() as closed_port:
        closed_port.bind(("127.0.0.1", 0))  # ours, but not listening
        gone = replace(package, channel=f"http://127.0.0.1:{closed_port.getsockname()[1]}/channel")
        with pytest.raises(cpa.CpaError, match=r"cannot download.*cpa download"):
            fetch(gone, folder / "model")


def test_a_small_download_gets_no_line_of_its_own(package, folder):
    shown = []

    def record(description, total):
        shown.append(description)
        return silent(description, total)

    with reporting(record):
        fetch(package, folder / "small")
        fetch(replace(package, size=30_400_000), folder / "large")
    assert shown == ["Downloading tiny (30 MB)"]


def test_only_what_the_conversion_writes_is_kept(package, folder):
    def convert(unpacked, kept):
        (unpacked / "meta.json").rename(kept / "converted")

    fetch(package, folder / "kept/model", convert)
    assert [path.name for path in (folder / "kept").rglob("*")] == ["model", "converted"]


def test_the_users_mirror_is_used(package, folder, monkeypatch):
    absent = package.channel.replace("/channel", "/absent")
    write("home/config.toml", f'[mirrors]\n"{absent}" = ["{package.channel}"]\n')
    monkeypatch.setenv("PIXI_HOME", str(folder / "home"))
    fetch(replace(package, channel=absent), folder / "model")
    assert (folder / "model/meta.json").is_file()


def test_a_passing_server_error_is_retried(package, folder, monkeypatch):
    serve = SimpleHTTPRequestHandler.do_GET
    failed = []

    def fail_once(handler):
        if handler.path.endswith(".conda") and not failed:
            failed.append(handler.path)
            return handler.send_error(503)
        return serve(handler)

    monkeypatch.setattr(SimpleHTTPRequestHandler, "do_GET", fail_once)
    fetch(package, folder / "model")
    assert failed
    assert (folder / "model/meta.json").is_file()


@pytest.fixture
def ctrl_c_is_heard():
    """A shell tells the jobs that it runs in the background to ignore Ctrl+C."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, earlier)


def fetch_in_background(package, destination):
    with in_background([partial(fetch, package, destination)]):
        pass


@pytest.mark.usefixtures("ctrl_c_is_heard")
@pytest.mark.parametrize("fetching", [fetch, fetch_in_background])
def test_ctrl_c_stops_a_stalled_download_and_leaves_nothing(package, folder, monkeypatch, fetching):
    serve = SimpleHTTPRequestHandler.do_GET
    stopped = threading.Event()
    gave_up = threading.Event()

    def stall(handler):
        if not handler.path.endswith(".conda"):
            return serve(handler)
        _thread.interrupt_main()
        if not stopped.wait(30):
            gave_up.set()
            serve(handler)
        return None

    monkeypatch.setattr(SimpleHTTPRequestHandler, "do_GET", stall)
    with pytest.raises(KeyboardInterrupt):
        fetching(package, folder / "kept/model")
    stopped.set()
    assert not gave_up.is_set()
    assert not list((folder / "kept").iterdir())
