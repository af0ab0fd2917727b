"""A hit: one row of a concordance file as its reader found it, before it is made a line."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from functools import cache
from unicodedata import normalize

from cpa.corpus.lines import RecordParse
from cpa.corpus.markup import without_entities
from cpa.semantics.words.verbs import verb_forms
from cpa.support.errors import CpaError

WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
PASTED_HIT = re.compile(r"\xa0[^\W\d_]+\xa0")  # english-corpora.org puts it in non-breaking spaces
_MARK = re.compile(
    r"<<<(.+?)>>>"  # CQPweb
    r"|<(?:coll|kwic|b|strong)>([^<>]+)</\w+>"
    r"|<([^\W\d_][^<>=/]{0,60})>"  # <threw>
    r"|< +([^\W\d_][^<>=]{0,100}?) +>"  # < threw >
    r"|<([^\W\d_]+ ?/[^<>=]{1,100})>"  # <threw/VBD>
)
_TAG_NAMES = {"s", "p", "coll", "doc", "br", "i", "b", "em", "hi", "strong"}  # these mark no hit


@dataclass(frozen=True, slots=True)
class Hit:
    """A row of a concordance file, with its text as the file has it.

    Attributes:
        left: The left context, or the whole sentence if `node` is None.
        node: The matched word or words, if the file has them apart from the contexts.
        right: The right context.
        label: The label's cell, not yet cleaned.
        id: The file's id for the row, if it has one.
        extra: The other cells, by the names of their columns.
        row: The number of the line or row in the file.
        is_from_our_table: Whether the three cells are our table's, to be written back as they are.
        record: The analysis that came with a VPS record.
        fault: Why the row cannot be read, if it cannot.
    """

    left: str
    node: str | None = None
    right: str = ""
    label: str = ""
    id: str = ""
    extra: dict[str, str] = field(default_factory=dict)
    row: int | None = None
    is_from_our_table: bool = False
    record: RecordParse | None = None
    fault: CpaError | None = None


@cache
def form_finder(verb: str) -> re.Pattern[str]:
    """A regular expression for any form of a verb, as a whole word in any case."""
    longest_first = sorted(verb_forms(verb), key=lambda form: (-len(form), form))
    forms = "|".join(map(re.escape, longest_first))
    return re.compile(rf"(?<![^\W_])(?:{forms})(?![^\W_])", re.I)


def is_marked(sentence: str) -> bool:
    """Whether a sentence shows its own hit."""
    return bool(_marks(without_entities(sentence)) or PASTED_HIT.search(sentence))


def split_at_mark(hit: Hit, verb: str | None = None) -> Hit:
    """A hit that is a whole sentence, cut into three parts at its `<mark>` if it has one."""
    if hit.node is not None:
        return hit
    sentence = normalize("NFC", without_entities(hit.left))
    marks = _marks(sentence)
    if verb and form_finder(verb).search(sentence):  # then marks on other words do not count
        marks = [mark for mark in marks if _singles_out(mark, verb)]
    if not marks:
        return replace(hit, left=sentence)
    mark = marks[0]
    left, right = sentence[: mark.start()], sentence[mark.end() :]
    return replace(hit, left=left, node=_marked_text(mark), right=right)


def _marks(text: str) -> list[re.Match[str]]:
    return [mark for mark in _MARK.finditer(text) if _marked_text(mark).lower() not in _TAG_NAMES]


def _singles_out(mark: re.Match[str], verb: str) -> bool:
    """Whether a mark shows which word is the target, as a bold passage with two forms does not."""
    forms = form_finder(verb).findall(mark[0])
    return len(forms) == 1 if mark[0].startswith(("<b>", "<strong>")) else bool(forms)


def _marked_text(mark: re.Match[str]) -> str:
    return mark[mark.lastindex or 0]  # each kind of mark has a group of its own
