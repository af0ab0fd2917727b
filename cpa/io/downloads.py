"""Announcing downloads, and fetching a conda-forge package against a pinned checksum."""

from __future__ import annotations

import hashlib
import time
from collections.abc import Callable, Coroutine, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO, Any

from cpa.io.writing import new_folder
from cpa.support.background import wait_for
from cpa.support.errors import CpaError
from cpa.support.progress import Advance, log, silent, stage

_MEGABYTE = 1_000_000
_SECONDS_TO_WIND_DOWN = 0.3  # rattler's threads print a panic if Python exits before they stop


@dataclass(frozen=True, slots=True)
class Package:
    """One version of a conda package, with the checksum and the size in bytes of its file."""

    name: str
    version: str
    sha256: str
    size: int
    channel: str = "conda-forge"


def _megabytes(size: int) -> str:
    return f"{max(1, round(size / _MEGABYTE)):,} MB"


def announce(sizes: Mapping[str, int]) -> None:
    """Say which models are about to be fetched, and how large they are in all."""
    wanted = {name: size for name, size in sizes.items() if size}
    if not wanted:
        return
    listed = ", ".join(f"{name} ({_megabytes(size)})" for name, size in wanted.items())
    if len(wanted) > 1:
        listed += f"; {_megabytes(sum(wanted.values()))} in all"
    log.info(f"To be downloaded, this once: {listed}.")


def downloading(name: str, size: int) -> AbstractContextManager[Advance]:
    """The progress of one download. A file too small to wait for goes unmentioned."""
    reporter = stage if size >= 2 * _MEGABYTE else silent
    return reporter(f"Downloading {name} ({_megabytes(size)})", size)


class _CheckedWriter:
    """Writes a download to a file, while it computes the checksum and reports the progress."""

    def __init__(self, file: IO[bytes], advance: Advance) -> None:
        self.file = file
        self.advance = advance
        self.checksum = hashlib.sha256()

    def write(self, data: bytes) -> None:
        self.file.write(data)
        self.checksum.update(data)
        self.advance(len(data))


def fetch(
    package: Package, destination: Path, convert: Callable[[Path, Path], None] | None = None
) -> None:
    """Download, verify and unpack `package`; `destination` appears whole or not at all.

    With `convert`, only what that writes from the unpacked folder to the new one is kept.
    """
    from rattler.package_streaming import extract

    with new_folder(destination) as folder:
        scratch = folder.parent  # not the system's temporary folder, which may be small
        archive = _verified_download(package, scratch)
        extract(archive, scratch / "unpacked" if convert else folder)
        archive.unlink()
        if convert:
            convert(scratch / "unpacked", folder)


def _verified_download(package: Package, scratch: Path) -> Path:
    """The package's file, downloaded into `scratch`. Raises if its checksum is wrong."""
    archive = scratch / "package.conda"
    with archive.open("wb") as file, downloading(package.name, package.size) as advance:
        writer = _CheckedWriter(file, advance)
        try:
            _run_until_interrupted(_download(package, writer, scratch))
        except Exception as error:  # rattler's errors share no narrower base
            cause = str(error).partition("\n")[0]
            raise CpaError(
                f"cannot download {package.name} ({cause})",
                "Run `cpa download` once with a network connection, "
                "or name an installed spaCy model with --parser.",
            ) from error
    if writer.checksum.hexdigest() != package.sha256:
        raise CpaError(
            f"the download of {package.name} has the wrong checksum and was discarded",
            "Run `cpa download` again; if it persists, a proxy is altering the file.",
        )
    return archive


def _run_until_interrupted(work: Coroutine[Any, Any, None]) -> None:
    """Run a coroutine, which Ctrl+C cancels. It gets a thread, as a notebook's own has a loop."""
    import asyncio

    with closing(asyncio.new_event_loop()) as loop, ThreadPoolExecutor(1) as thread:
        task = loop.create_task(work)
        try:
            wait_for(thread.submit(loop.run_until_complete, task))
        finally:
            if not task.done():
                loop.call_soon_threadsafe(task.cancel)
                time.sleep(_SECONDS_TO_WIND_DOWN)


async def _download(package: Package, writer: _CheckedWriter, scratch: Path) -> None:
    from rattler import Client, Config, Gateway
    from rattler.package_streaming import download_to_writer

    # The user's mirrors, proxies and certificates, as pixi and other rattler tools read them.
    client = Client.from_config(Config.load_from_default_locations("pixi"))
    channels = await Gateway(cache_dir=scratch / "index", client=client).query(
        [package.channel], ["noarch"], [f"{package.name}=={package.version}"], recursive=False
    )
    records = list(chain.from_iterable(channels))
    if not records:
        raise LookupError(f"the channel has no version {package.version}")
    # Of several builds, the one with our checksum. Any other is refused once it has been fetched.
    pinned = max(records, key=lambda record: record.sha256 == bytes.fromhex(package.sha256))
    await download_to_writer(client, pinned.url, writer)
