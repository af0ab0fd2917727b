"""E-mail: one message, or a mailbox of many. Only the bodies are read."""

from __future__ import annotations

import io
import quopri
import re
from collections.abc import Iterator
from email import message_from_string, policy
from typing import Any

from cpa.corpus.passages import TOO_LONG, Passage, skipped_passage
from cpa.corpus.texts import prose, xml_and_html
from cpa.io.streams import TextStream
from cpa.support import limits

_NEXT_MESSAGE = re.compile(r"From \S+ +\w{3} \w{3} +\d+ \d\d:\d\d.*\n")
_HEADERS = re.compile(rf"(?:{_NEXT_MESSAGE.pattern})?(?:[\w-]+:.*\n(?:[ \t].*\n)*){{3,}}\n")
_ONLY_IN_MAIL = re.compile(r"^(?:message-id|mime-version|received|from:.*@)", re.I | re.M)
_LONGEST_HEADERS = 100_000


def recognises(text: TextStream) -> bool:
    """Whether a file starts with the headers of a message."""
    headers = _HEADERS.match(text.start, 0, _LONGEST_HEADERS)
    return bool(headers and _ONLY_IN_MAIL.search(headers[0]))


def passages(text: TextStream) -> Iterator[Passage]:
    """The paragraphs of each message's body."""
    lines: list[str] = []
    size = 0
    source = f"{text.name}:1"
    for number, line in enumerate(text.lines(limits.ROW_CHARACTERS), 1):
        if line is None:
            yield skipped_passage(TOO_LONG, f"{text.name}:{number}")
        elif _NEXT_MESSAGE.match(line):
            yield from _passages_of_message(lines, size, source)
            lines = []
            size = 0
            source = f"{text.name}:{number}"
        else:
            size += len(line)
            if size <= limits.JSON_CHARACTERS:  # a longer message is skipped, so is not kept
                lines.append(line)
    yield from _passages_of_message(lines, size, source)


def _passages_of_message(lines: list[str], size: int, source: str) -> Iterator[Passage]:
    if size > limits.JSON_CHARACTERS:
        yield skipped_passage(f"a message of over {limits.JSON_CHARACTERS:,} characters", source)
        return
    try:
        message = message_from_string("".join(lines), policy=policy.default)
        part = message.get_body(("plain", "html"))
        if part is None:
            return
        body = _decoded(part).replace("\r\n", "\n")
    except (LookupError, ValueError, RecursionError):
        yield skipped_passage("a message that cannot be decoded", source)
        return
    if part.get_content_subtype() == "html":
        page = f"<html>{body}"
        for passage in xml_and_html.passages(TextStream(source, io.StringIO(page), page)):
            yield passage._replace(source=source)
    else:
        yield from prose.passages_of_document(body, source)


def _decoded(part: Any) -> str:
    """The text of a message's part, whatever its transfer encoding."""
    encoding = part.get("content-transfer-encoding", "").strip().lower()
    if encoding == "base64":
        return part.get_content()
    if encoding == "quoted-printable":  # `email` would keep padded line ends and escape raw letters
        charset = part.get_content_charset("utf-8")
        encoded = re.sub(r"=[ \t]+\n", "=\n", part.get_payload()).encode(charset, "replace")
        return quopri.decodestring(encoded).decode(charset, "replace")
    return part.get_payload()  # it was decoded with the file
