"""XML read as a stream, with entities neither expanded nor fetched."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from cpa.support.errors import CpaError


def elements(path: Path, stream: IO[bytes], tag: str) -> Iterator[Any]:
    """Each `tag` element once it is complete; it is freed when the next is asked for."""
    from lxml import etree

    events = etree.iterparse(stream, resolve_entities=False, load_dtd=False, no_network=True)
    try:
        for _, element in events:
            if element.tag == tag:
                yield element
                free(element)
    except etree.XMLSyntaxError as error:
        problem = f"broken XML ({error.msg})"
        raise CpaError(problem, "Export it again.", path, error.lineno) from None


def has_entity(element: Any) -> bool:
    """Whether an element holds an entity that the file itself has declared."""
    from lxml import etree

    return any(True for _ in element.iter(etree.Entity))


def free(element: Any) -> None:
    """Empty an element and delete all that came before it, so that memory stays constant."""
    element.clear()
    for finished in (element, *element.iterancestors()):
        parent = finished.getparent()
        while parent is not None and finished.getprevious() is not None:
            del parent[0]
