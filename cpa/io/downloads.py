"""Telling of downloads, and fetching a conda-forge package against a pinned checksum."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from cpa.io.files import new_folder
from cpa.support.errors import CpaError
from cpa.support.progress import Advance, log, silent, stage

_MEGABYTE = 1_000_000


@dataclass(frozen=True, slots=True)
class Package:
    name: str
    version: str
    sha256: str
    size: int
    channel: str = "conda-forge"


def megabytes(size: int) -> str:
    return f"{max(1, round(size / _MEGABYTE)):,} MB"


def announce(sizes: Mapping[str, int]) -> None:
    """Say which models are about to be fetched, and how large they are in all."""
    if wanted := {name: size for name, size in sizes.items() if size}:
        listed = ", ".join(f"{name} ({megabytes(size)})" for name, size in wanted.items())
        total = f"; {megabytes(sum(wanted.values()))} in all" * (len(wanted) > 1)
        log.info(f"To be downloaded, this once: {listed}{total}.")


def downloading(name: str, size: int) -> AbstractContextManager[Advance]:
    """The progress of one download. A file too small to wait for goes unmentioned."""
    reporter = stage if size >= 2 * _MEGABYTE else silent
    return reporter(f"Downloading {name} ({megabytes(size)})", size)


class _CheckedWriter:
    def __init__(self, file: IO[bytes], advance: Advance) -> None:
        self.file, self.advance, self.checksum = file, advance, hashlib.sha256()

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
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    from rattler.package_streaming import extract

    with new_folder(destination) as folder:
        scratch = (
            folder.parent
        )  # beside the destination: the system's temporary folder may be small
        archive = scratch / "package.conda"
        with archive.open("wb") as file, downloading(package.name, package.size) as advance:
            writer = _CheckedWriter(file, advance)
            try:
                # In a thread, because asyncio.run fails inside a notebook's running loop.
                with ThreadPoolExecutor(1) as thread:
                    thread.submit(asyncio.run, _download(package, writer, scratch)).result()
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
        extract(archive, scratch / "unpacked" if convert else folder)
        archive.unlink()
        if convert:
            convert(scratch / "unpacked", folder)


async def _download(package: Package, writer: _CheckedWriter, scratch: Path) -> None:
    from rattler import Client, Config, Gateway
    from rattler.package_streaming import download_to_writer

    # The user's mirrors, proxies and certificates, as pixi and other rattler tools read them.
    client = Client.from_config(Config.load_from_default_locations("pixi"))
    found = await Gateway(cache_dir=scratch / "index", client=client).query(
        [package.channel], ["noarch"], [f"{package.name}=={package.version}"], recursive=False
    )
    records = [record for source in found for record in source]
    if not records:
        raise LookupError(f"the channel has no version {package.version}")
    pinned = max(records, key=lambda record: record.sha256 == bytes.fromhex(package.sha256))
    await download_to_writer(client, pinned.url, writer)
