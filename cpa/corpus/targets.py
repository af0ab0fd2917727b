"""Finding the target word in a hit or in an unmarked sentence."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache

from cpa.corpus.lines import Line, RecordParse, make_line
from cpa.support.errors import CpaError
from cpa.words.verbs import verb_bases, verb_forms

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_MARKED = re.compile(
    r"<<<(.+?)>>>|<(?:coll|kwic|b|strong)>([^<>]+)</\w+>|<([^\W\d_][^<>=/]{0,60})>"
)
_NOT_MARKS = {"s", "p", "coll", "doc", "br", "i", "b", "em", "hi", "strong"}


@dataclass(frozen=True, slots=True)
class Hit:
    """A row as a layout reads it. With no `node`, the whole sentence is in `left`."""

    left: str
    node: str | None = None
    right: str = ""
    label: str = ""
    id: str = ""
    extra: dict[str, str] = field(default_factory=dict)
    row: int | None = None
    verbatim: bool = False  # the three cells are our table's, and are written back as they are
    record: RecordParse | None = None


@cache
def form_finder(verb: str) -> re.Pattern[str]:
    forms = "|".join(map(re.escape, sorted(verb_forms(verb), key=lambda f: (-len(f), f))))
    return re.compile(rf"(?<![^\W_])(?:{forms})(?![^\W_])", re.I)


def with_marks_read(hit: Hit, verb: str | None = None) -> Hit:
    """A sentence split at its `<mark>`, if it has one."""
    if hit.node is not None:
        return hit
    marks = [m for m in _MARKED.finditer(hit.left) if m[m.lastindex or 0].lower() not in _NOT_MARKS]
    if verb:
        on_verb = [mark for mark in marks if form_finder(verb).search(mark[0])]
        marks = on_verb or ([] if form_finder(verb).search(hit.left) else marks)
    if not marks:
        return hit
    mark = marks[0]
    left, right = hit.left[: mark.start()], hit.left[mark.end() :]
    return replace(hit, left=left, node=mark[mark.lastindex or 0], right=right)


def shared_verb(hits: Iterable[Hit], names: Iterable[str]) -> str | None:
    """The verb of a file: the one that its hits share, or the one in `names` that its lines use."""
    sample = [with_marks_read(hit) for hit in hits]
    texts = [hit.left if hit.node is None else hit.node for hit in sample]
    counts = Counter(
        base
        for hit in sample
        for base in dict.fromkeys(b for w in _WORD.findall(hit.node or "") for b in verb_bases(w))
    )
    for verb in (*names, *(verb for verb, _ in counts.most_common(1))):
        if sum(bool(form_finder(verb).search(text)) for text in texts) > 0.8 * len(texts):
            return verb
    return None


def locate(hit: Hit, verb: str | None, occurrence: int = 0) -> tuple[Line, int]:
    """The line for a hit, and how many words could have been its target."""
    hit = with_marks_read(hit, verb)
    if hit.node is None:
        return _in_sentence(hit.left, verb, occurrence)
    inner = form_finder(verb).search(hit.node) if verb else None
    words = list(_WORD.finditer(hit.node))
    if not words:
        raise CpaError("the line has no target", "Put the verb form in the node column.")
    if not inner and len(words) > 1:
        verbs = [word for word in words if verb_bases(word[0])]
        if verb or len(verbs) != 1:
            fix = "Leave only the verb form in the node column, or name the verb with --verb."
            raise CpaError(f"cannot tell the target in the hit '{hit.node.strip()}'", fix)
        words = verbs
    word = inner or words[0]
    before, after = hit.node[: word.start()], hit.node[word.end() :]
    left = f"{hit.left} {before}" if before.strip() else hit.left + before
    right = f"{after} {hit.right}" if after.strip() else after + hit.right
    return make_line(left, word[0], right), 1


def _in_sentence(text: str, verb: str | None, occurrence: int) -> tuple[Line, int]:
    if not verb:
        raise CpaError("the target is not marked", "Name the verb with --verb, or write <threw>.")
    found = list(form_finder(verb).finditer(text))
    if not found:
        fix = "Mark the target in angle brackets, or delete the line."
        raise CpaError(f"the line has no target: no form of '{verb}' is in it", fix)
    # english-corpora.org puts a non-breaking space before the hit, and `#` between paragraphs.
    found = [form for form in found if text[form.start() - 1 : form.start()] == "\xa0"] or found
    found = [
        form for form in found if text[form.start() - 1 : form.end() + 1].count("\xa0") > 1
    ] or found
    form = found[occurrence % len(found)]
    left, right = text[: form.start()], text[form.end() :]
    if "\xa0" in text:
        left, right = (re.sub(r"(?<!\S)#(?!\S)", "<p>", side) for side in (left, right))
    return make_line(left, form[0], right), len(found)
