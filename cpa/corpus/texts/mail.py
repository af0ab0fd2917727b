"""E-mail: one message, or a mailbox of many. Only the bodies are read."""

from __future__ import annotations

import io
import quopri
import re
from collections.abc import Iterator
from email import message_from_string, policy
from typing import Any

from cpa.corpus.texts import Passage, Text, markup, plain
from cpa.support import limits

_NEXT_MESSAGE = re.compile(r"From \S+ +\w{3} \w{3} +\d+ \d\d:\d\d.*\n")
_HEADERS = re.compile(rf"(?:{_NEXT_MESSAGE.pattern})?(?:[\w-]+:.*\n(?:[ \t].*\n)*){{3,}}\n")
_ONLY_IN_MAIL = re.compile(r"^(?:message-id|mime-version|received|from:.*@)", re.I | re.M)
_LONGEST_HEADERS = 100_000


def recognises(text: Text) -> bool:
    headers = _HEADERS.match(text.start, 0, _LONGEST_HEADERS)
    return bool(headers and _ONLY_IN_MAIL.search(headers[0]))


def passages(text: Text) -> Iterator[Passage]:
    held: list[str] = []
    size, source = 0, f"{text.name}:1"
    for number, line in enumerate(text.lines(limits.ROW_CHARACTERS), 1):
        if line is None:
            yield Passage("skipped", plain.TOO_LONG, f"{text.name}:{number}")
        elif _NEXT_MESSAGE.match(line):
            yield from _body(held, size, source)
            held, size, source = [], 0, f"{text.name}:{number}"
        elif (size := size + len(line)) <= limits.JSON_CHARACTERS:
            held.append(line)
    yield from _body(held, size, source)


def _body(lines: list[str], size: int, source: str) -> Iterator[Passage]:
    if size > limits.JSON_CHARACTERS:
        yield Passage("skipped", f"a message of over {limits.JSON_CHARACTERS:,} characters", source)
        return
    try:
        message = message_from_string("".join(lines), policy=policy.default)
        if (part := message.get_body(("plain", "html"))) is None:
            return
        body = _unpacked(part).replace("\r\n", "\n")
    except (LookupError, ValueError, RecursionError):
        yield Passage("skipped", "a message that cannot be decoded", source)
        return
    if part.get_content_subtype() == "html":
        page = f"<html>{body}"
        found = markup.passages(Text(source, io.StringIO(page), page))
        yield from (passage._replace(source=source) for passage in found)
    else:
        yield from plain.in_document(body, source)


def _unpacked(part: Any) -> str:
    packing = part.get("content-transfer-encoding", "").strip().lower()
    if packing == "quoted-printable":  # `email` would keep padded line ends and escape raw letters
        charset = part.get_content_charset("utf-8")
        packed = re.sub(r"=[ \t]+\n", "=\n", part.get_payload()).encode(charset, "replace")
        return quopri.decodestring(packed).decode(charset, "replace")
    # A body that is not packed was decoded with the file.
    return part.get_content() if packing == "base64" else part.get_payload()
