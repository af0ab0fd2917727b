"""The parts of a Word file or a workbook.

Such a file is a zip archive. Programs name its parts as they like, and lists of relationships say
which is which. The usual names serve only where such a list is missing.
"""

from __future__ import annotations

import posixpath
import re
import zipfile
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

_MOST_INDEX_BYTES = 50_000_000
_OPENING_BYTES = 10_000
_ROOT_ELEMENT = re.compile(rb"<(?:\w+:)?(\w+)")
_USUAL_NOTES = ("word/footnotes.xml", "word/endnotes.xml")


@dataclass(frozen=True, slots=True)
class Relationship:
    """A link from one part to another."""

    id: str
    kind: str  # the last word of its type, such as `worksheet` or `footnotes`
    part: str  # the target's name in the archive


def word_parts(archive: zipfile.ZipFile) -> list[str]:
    """The body of a Word file, then its footnotes and endnotes; nothing for any other archive."""
    body = _main_part(archive, root="document", usual_name="word/document.xml")
    if not body:
        return []
    if not _relationships(archive, body):
        return [body, *(name for name in _USUAL_NOTES if name in archive.namelist())]
    notes = (related_part(archive, body, kind) for kind in ("footnotes", "endnotes"))
    return [body, *filter(None, notes)]


def workbook_part(archive: zipfile.ZipFile) -> str | None:
    """The part that lists the sheets, if the archive is an .xlsx workbook."""
    return _main_part(archive, root="workbook", usual_name="xl/workbook.xml")


def sheet_parts(archive: zipfile.ZipFile, workbook: str) -> dict[str, str]:
    """The part that holds each sheet, by the sheet's name."""
    parts = {link.id: link.part for link in _relationships(archive, workbook)}
    parts_by_sheet = {}
    for sheet in parsed_part(archive, workbook).iter("{*}sheet"):
        for attribute, value in sheet.items():
            if attribute.endswith("}id") and value in parts:
                parts_by_sheet[sheet.get("name")] = parts[value]
    return parts_by_sheet


def related_part(archive: zipfile.ZipFile, source: str, kind: str) -> str | None:
    """The part of this kind that the part `source` links to."""
    for link in _relationships(archive, source):
        if link.kind == kind:
            return link.part
    return None


def parsed_part(archive: zipfile.ZipFile, name: str) -> Any:
    """The root element of a small part, such as a list of sheets or of styles."""
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    try:
        return etree.fromstring(_read(archive, name, _MOST_INDEX_BYTES), parser)
    except etree.XMLSyntaxError:
        raise zipfile.BadZipFile(f"{name} is not well-formed XML") from None


def _main_part(archive: zipfile.ZipFile, root: str, usual_name: str) -> str | None:
    """The part that the file as a whole links to, if its root element is named `root`."""
    name = related_part(archive, "", "officeDocument")
    if name is None or name == usual_name:
        return usual_name if usual_name in archive.namelist() else None
    # Without its zero bytes, the start of a UTF-16 part reads as that of any other.
    element = _ROOT_ELEMENT.search(_read(archive, name, _OPENING_BYTES).replace(b"\0", b""))
    return name if element and element[1].decode() == root else None


def _relationships(archive: zipfile.ZipFile, source: str) -> list[Relationship]:
    """The links from a part, or with "" from the file as a whole, to parts that are there."""
    names = {unquote(name).lower(): name for name in archive.namelist()}  # case does not count
    folder, file = posixpath.split(unquote(source))
    listing = names.get(posixpath.join(folder, "_rels", f"{file}.rels").lower())
    if listing is None:
        return []
    links = []
    for link in parsed_part(archive, listing).iter("{*}Relationship"):
        target = posixpath.join("/", folder, unquote(link.get("Target", "")))
        part = names.get(posixpath.normpath(target).lstrip("/").lower())
        if part and link.get("TargetMode") != "External":
            kind = link.get("Type", "").rpartition("/")[2]
            links.append(Relationship(link.get("Id", ""), kind, part))
    return links


def _read(archive: zipfile.ZipFile, name: str, most_bytes: int) -> bytes:
    try:
        with archive.open(name) as part:
            return part.read(most_bytes)
    except RuntimeError:  # also NotImplementedError
        raise zipfile.BadZipFile(f"{name} is locked, or packed in a rare way") from None
