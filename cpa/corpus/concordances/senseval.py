"""The lexical samples of Senseval and SemEval: `lexelt > instance > answer, context > head`.

The published files are seldom well-formed XML, so they are read by their tags alone.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from cpa.corpus.concordances.annotations import with_shorter_contexts
from cpa.corpus.concordances.options import ReadOptions
from cpa.corpus.declarations import SENSEVAL, declaration_in
from cpa.corpus.hits import Hit
from cpa.corpus.markup import without_entities
from cpa.io.files import TextFile, opening_text
from cpa.support import limits
from cpa.support.errors import CpaError

_STRUCTURE = re.compile(r"(<lexelt\s[^<>]*>|<instance\s[^<>]*>|</instance\s*>)")
_ANSWER = re.compile(r"<answer\s[^<>]*>")
_CONTEXT = re.compile(r"<context\b[^<>]*>(.*)</context\s*>", re.S)
_HEAD = re.compile(r"<head\b[^<>]*>(.{1,500}?)</head\s*>", re.S)
_PROPER_NAME = "P"  # an answer that goes with a sense, and is none itself
_WRAPPED_TEXT = re.compile(r"<(&\w+;)>|<\{([^<>{}]*)\}>")
_BREAK = re.compile(r"</?[sp](?:\s[^<>]*)?>|<@>|\[/?p\]")
_WORD_TAG = re.compile(r'<p=("""|[^<>]*?)/?>|</wf>')
_OTHER_TAG = re.compile(r"<[^\s<>][^<>]*>|\[(?:/[a-z]+|hi|ptr|pb|lb|gap)\]")
_PARAGRAPH = "\u2029"  # stands for a break while the other tags are taken out


def read(file: TextFile, options: ReadOptions) -> Iterator[Hit] | None:
    """The instances of a lexical sample; None for any other file."""
    if options.format or declaration_in(opening_text(file)) is SENSEVAL:
        return _hits(file)
    return None


def _hits(file: TextFile) -> Iterator[Hit]:
    lexelt = ""
    instance = ""  # the open one, from its start tag on
    row = 0
    for number, line in enumerate(file.lines(), 1):
        for part in _STRUCTURE.split(line):
            if instance and part.startswith(("<lexelt", "<instance", "</instance")):
                yield _hit(instance, lexelt, row)
                instance = ""
            if part.startswith("<lexelt"):
                lexelt = _attribute(part, "item")
            elif part.startswith("<instance"):
                instance, row = part, number
            elif instance and len(instance) < limits.ROW_CHARACTERS:
                instance += part
    if instance:
        raise CpaError("the file breaks off inside an instance", "Copy it again.", line=row)


def _hit(instance: str, lexelt: str, row: int) -> Hit:
    senses = [_attribute(answer, "senseid") for answer in _ANSWER.findall(instance)]
    label, *others = sorted(senses, key=lambda sense: sense == _PROPER_NAME) or [""]
    hit = Hit(
        "",
        label=label,
        id=_attribute(instance.partition(">")[0], "id"),
        extra={"lexelt": lexelt, "other senses": " ".join(others)},
        row=row,
    )
    context = _CONTEXT.search(instance)
    head = _HEAD.search(context[1]) if context else None
    if not head:
        fix = "Put <head> and </head> round its target, or delete the instance."
        return replace(hit, fault=CpaError("the instance has no context with a head", fix))
    parts = head.string[: head.start()], head[1], head.string[head.end() :]
    left, node, right = map(_plain, parts)
    return with_shorter_contexts(replace(hit, left=left, node=node.strip(), right=right))


def _attribute(tag: str, name: str) -> str:
    value = re.search(rf"""\s{name}\s*=\s*(["'])(.*?)\1""", tag)
    return without_entities(value[2]) if value else ""


def _plain(text: str) -> str:
    """Text with no tags but `<s>`, which stands wherever a sentence or a paragraph ends."""
    text = _WORD_TAG.sub(" ", _WRAPPED_TEXT.sub(r"\1\2", text))
    return _OTHER_TAG.sub("", _BREAK.sub(_PARAGRAPH, text)).replace(_PARAGRAPH, " <s> ")
