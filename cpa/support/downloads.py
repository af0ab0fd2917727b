"""Fetching a conda-forge package against a pinned checksum."""

from __future__ import annotations

import hashlib
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from cpa.support.errors import CpaError
from cpa.support.files import new_folder
from cpa.support.progress import Advance, stage


@dataclass(frozen=True, slots=True)
class Package:
    name: str
    version: str
    sha256: str
    size: int
    channel: str = "conda-forge"


class _CheckedWriter:
    def __init__(self, file: IO[bytes], advance: Advance) -> None:
        self.file, self.advance, self.checksum = file, advance, hashlib.sha256()

    def write(self, data: bytes) -> None:
        self.file.write(data)
        self.checksum.update(data)
        self.advance(len(data))


def fetch(package: Package, destination: Path) -> None:
    """Download, verify and unpack `package`; `destination` appears whole or not at all."""
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    from rattler.package_streaming import extract

    description = f"Downloading {package.name} ({package.size / 1e6:.0f} MB)"
    with tempfile.TemporaryDirectory() as scratch:
        archive = Path(scratch) / "package.conda"
        with archive.open("wb") as file, stage(description, package.size) as advance:
            writer = _CheckedWriter(file, advance)
            try:
                # In a thread, because asyncio.run fails inside a notebook's running loop.
                with ThreadPoolExecutor(1) as thread:
                    thread.submit(asyncio.run, _download(package, writer, Path(scratch))).result()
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
        with new_folder(destination) as folder:
            extract(archive, folder)


async def _download(package: Package, writer: _CheckedWriter, scratch: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_to_writer

    found = await Gateway(cache_dir=scratch / "index").query(
        [package.channel], ["noarch"], [f"{package.name}=={package.version}"], recursive=False
    )
    records = [record for source in found for record in source]
    if not records:
        raise LookupError(f"the channel has no version {package.version}")
    pinned = max(records, key=lambda record: record.sha256 == bytes.fromhex(package.sha256))
    await download_to_writer(Client(), pinned.url, writer)
