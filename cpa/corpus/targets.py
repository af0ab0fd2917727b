"""Finding the target word in a hit or in an unmarked sentence."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from unicodedata import normalize

from cpa.corpus.lines import Line, RecordParse, make_line
from cpa.corpus.markup import HIT_MARKS, without_entities, without_reference, without_tags
from cpa.semantics.words.lists import word_list
from cpa.semantics.words.verbs import verb_bases, verb_forms
from cpa.support.errors import CpaError

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_MARKED = re.compile(
    r"<<<(.+?)>>>|<(?:coll|kwic|b|strong)>([^<>]+)</\w+>|<([^\W\d_][^<>=/]{0,60})>"
    r"|< +([^\W\d_][^<>=]{0,100}?) +>|<([^\W\d_]+ ?/[^<>=]{1,100})>"
)
_NOT_MARKS = {"s", "p", "coll", "doc", "br", "i", "b", "em", "hi", "strong"}
_HIGHLIGHTS = (("[[", "]]"), ("**", "**"), ("*", "*"), ("_", "_"))
_PASTED_HIT = re.compile(r"\xa0[^\W\d_]+\xa0")
_LEADING_HASH = re.compile(r"^\s*#+(?!\w)|^[ \t]*\xa0\s*#")
_SHARED = 0.8  # of a file's lines must hold its verb
_NAMES_NO_VERB = ("auxiliaries", "modals", "prepositions", "particles")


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
    fault: CpaError | None = None  # why the row cannot be read


@cache
def form_finder(verb: str) -> re.Pattern[str]:
    forms = "|".join(map(re.escape, sorted(verb_forms(verb), key=lambda f: (-len(f), f))))
    return re.compile(rf"(?<![^\W_])(?:{forms})(?![^\W_])", re.I)


def _marks(text: str) -> list[re.Match[str]]:
    return [m for m in _MARKED.finditer(text) if m[m.lastindex or 0].lower() not in _NOT_MARKS]


def is_marked(text: str) -> bool:
    """Whether a sentence shows its own hit."""
    return bool(_marks(without_entities(text)) or _PASTED_HIT.search(text))


def cleaned(text: str) -> str:
    return HIT_MARKS.sub(" ", without_entities(text))


def with_marks_read(hit: Hit, verb: str | None = None) -> Hit:
    """A sentence split at its `<mark>`, if it has one."""
    if hit.node is not None:
        return hit
    hit = replace(hit, left=normalize("NFC", without_entities(hit.left)))
    marks = _marks(hit.left)
    if verb:
        on_verb = [mark for mark in marks if form_finder(verb).search(mark[0])]
        marks = on_verb or ([] if form_finder(verb).search(hit.left) else marks)
    if not marks:
        return hit
    mark = marks[0]
    left, right = hit.left[: mark.start()], hit.left[mark.end() :]
    return replace(hit, left=left, node=mark[mark.lastindex or 0], right=right)


def verb_in_name(path: Path) -> list[str]:
    return re.findall(r"[a-z]{2,}", path.stem.lower())[:1]


def shared_verb(hits: Iterable[Hit], names: Iterable[str]) -> str | None:
    """The verb of a file: the one in `names` that its lines use, or the one that its hits share."""
    sample = [with_marks_read(hit) for hit in hits if not hit.fault]
    texts = [hit.left if hit.node is None else hit.node for hit in sample]

    def bases(texts: Iterable[str]) -> Counter[str]:
        found = ((b for w in _WORD.findall(text) for b in verb_bases(w)) for text in texts)
        return Counter(base for each in found for base in dict.fromkeys(each))

    marked = bases(hit.node or " ".join(_PASTED_HIT.findall(hit.left)) for hit in sample)
    for verb in (*names, *(verb for verb, _ in marked.most_common(1))):
        if sum(bool(form_finder(verb).search(text)) for text in texts) > _SHARED * len(texts):
            return verb
    if marked or len(set(texts)) < 2:
        return None
    everywhere = {verb for verb, lines in bases(texts).items() if lines > _SHARED * len(texts)}
    candidates = everywhere - word_list(*_NAMES_NO_VERB)
    return candidates.pop() if len(candidates) == 1 else None


def locate(hit: Hit, verb: str | None, occurrence: int = 0) -> tuple[Line, int]:
    """The line for a hit, and how many words could have been its target."""
    if hit.fault:
        raise hit.fault
    hit = with_marks_read(hit, verb)
    if hit.node is None:
        return _in_sentence(cleaned(hit.left), verb, occurrence)
    node = normalize("NFC", cleaned(hit.node))
    before, after = cleaned(hit.left), cleaned(hit.right)
    if not hit.verbatim:
        before = without_reference(before)
    inner = form_finder(verb).search(node) if verb else None
    words = list(_WORD.finditer(node))
    if words and without_tags("", node[words[0].end() :])[1].strip() == "":
        words = words[:1]  # the rest is its tag
    if not words:
        raise CpaError("the line has no target", "Put the verb form in the node column.")
    if not inner and len(words) > 1:
        verbs = [word for word in words if verb_bases(word[0])]
        if verb or len(verbs) != 1:
            fix = "Leave only the verb form in the node column, or name the verb with --verb."
            raise CpaError(f"cannot tell the target in the hit '{node.strip()}'", fix)
        words = verbs
    word = inner or words[0]
    head, tail = node[: word.start()], node[word.end() :]
    left = f"{before} {head}" if head.strip() else before + head
    right = f"{tail} {after}" if tail.strip() else tail + after
    left, right = without_tags(left, right)
    return make_line(left, word[0], right), 1


def _highlight(form: re.Match[str]) -> int:
    """The width of the marks round a form. They may be mere emphasis, so only the verb's count."""
    for opener, closer in _HIGHLIGHTS:
        if form.string.endswith(opener, 0, form.start()):
            return len(opener) * form.string.startswith(closer, form.end())
    return 0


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
    found = [form for form in found if _highlight(form)] or found
    form = found[occurrence % len(found)]
    start, end = form.start() - _highlight(form), form.end() + _highlight(form)
    left, right = without_tags(_LEADING_HASH.sub("", text[:start]), text[end:])
    if "\xa0" in text:
        left, right = (re.sub(r"(?<!\S)#(?!\S)", "<p>", side) for side in (left, right))
    return make_line(left, form[0], right), len(found)
