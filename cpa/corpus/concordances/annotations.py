"""Labels as annotation tools such as doccano and Label Studio export them: names, or spans."""

from __future__ import annotations

import ast
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from cpa.corpus.concordances.shared_verb import shared_verb
from cpa.corpus.hits import WORD, Hit, form_finder
from cpa.corpus.measures import is_function_word
from cpa.semantics.words.verbs import verb_bases
from cpa.support import limits
from cpa.support.errors import CpaError

_SAMPLE_ROWS = 200
_LONGEST_CONTEXT = limits.LINE_CHARACTERS // 3
_PATTERN_LABEL = r"\d+(?:\.\w+)?[a-z]?|[uxUX]"
_JOINED_LABELS = re.compile(rf"(?:{_PATTERN_LABEL})(?:#(?:{_PATTERN_LABEL}))+")  # in doccano's CSV
# Where doccano and each of Label Studio's controls put what was chosen or typed.
_LABEL_KEYS = (
    "label", "labels", "choices", "taxonomy", "hypertextlabels", "paragraphlabels", "number", "rating",
)  # fmt: skip


class _Annotation(NamedTuple):
    """A label that was given to a whole text, or to a span of it."""

    label: str
    start: int | None = None
    end: int | None = None
    text: str = ""  # the span's own text, if the export repeats it


def expand_annotations(hits: Iterator[Hit], verb: str | None, path: Path) -> Iterator[Hit]:
    """The hits of rows whose label cells may be lists. Each span on the verb gives a hit."""
    sample = list(islice(hits, _SAMPLE_ROWS))
    if not verb and any(items_in(hit.label) for hit in sample):
        verb = shared_verb(sample, path)
    for hit in chain(sample, hits):
        if hit.label.startswith(("[", "{")) or "#" in hit.label:
            yield from hits_for_annotations(hit, verb)
        else:
            yield hit


def hits_for_annotations(hit: Hit, verb: str | None) -> list[Hit]:
    """The hits for one row: one for each span on the verb, or else one for the whole text."""
    items = items_in(hit.label)
    if items is None or hit.fault:
        return [hit]
    try:
        annotations = list(chain.from_iterable(map(_annotations_in, items)))
        spans = [item for item in annotations if item.text or item.start is not None]
        of_whole_text = [item.label for item in annotations if item not in spans]
        labels_by_place = _labels_on_verb(spans, hit, verb)
        if not labels_by_place:
            return [replace(hit, label=_one_label(of_whole_text))]
        return [
            _hit_at(hit, start, end, _one_label(labels + of_whole_text), len(labels_by_place) == 1)
            for (start, end), labels in sorted(labels_by_place.items())
        ]
    except CpaError as error:
        return [replace(hit, fault=error)]


def with_shorter_contexts(hit: Hit) -> Hit:
    """A hit from a whole document, with no more of that than a line may have."""
    if len(hit.left) + len(hit.right) <= 2 * _LONGEST_CONTEXT:
        return hit
    return replace(hit, left=hit.left[-_LONGEST_CONTEXT:], right=hit.right[:_LONGEST_CONTEXT])


def has_spans(cell: str) -> bool:
    """Whether a cell is a list of labelled spans."""
    return any(isinstance(item, dict) and "start" in item for item in items_in(cell) or ())


def items_in(cell: str) -> list[Any] | None:
    """The items of a cell that is a list or an object; None for any other cell."""
    if _JOINED_LABELS.fullmatch(cell):
        return cell.split("#")
    if not cell.startswith(("[", "{")):
        return None
    for parse in (json.loads, ast.literal_eval):  # pandas writes lists as Python does
        try:
            value = parse(cell)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
        if isinstance(value, list | dict):
            return value if isinstance(value, list) else [value]
    return None


def _annotations_in(item: Any) -> list[_Annotation]:
    match item:
        case str() | int() | float():
            return [_Annotation(str(item))]
        case [int(start), int(end), str() | int() as label]:
            return [_Annotation(str(label), start, end)]
        case dict():
            return _annotations_in_object(item)
    raise _unknown_label(item)


def _annotations_in_object(item: dict[str, Any]) -> list[_Annotation]:
    text = item.get("text")
    labels = next((item[key] for key in _LABEL_KEYS if key in item), text)
    if labels is None:
        raise _unknown_label(item)
    start = item.get("start", item.get("start_offset"))
    end = item.get("end", item.get("end_offset"))
    if not (isinstance(start, int) and isinstance(end, int)):
        start = end = None  # in a web page, they are paths
    return [
        _Annotation(_name(label), start, end, text if isinstance(text, str) else "")
        for label in (labels if isinstance(labels, list) else [labels])
    ]


def _name(label: Any) -> str:
    """A label as text. In a taxonomy it is a path, of which the last step is taken."""
    return str(label[-1] if isinstance(label, list) and label else label)


def _unknown_label(item: Any) -> CpaError:
    problem = f"'{str(item)[:60]}' is neither a label nor a labelled span"
    return CpaError(problem, "Name the column of labels, as in `--column label=sense`.")


def _is_pattern_label(label: str) -> bool:
    return bool(re.fullmatch(_PATTERN_LABEL, label.strip()))


def _one_label(labels: list[str]) -> str:
    """The label among some. Beside a pattern's number, names such as `Verb` do not count."""
    if len(labels) == 1:
        return labels[0]
    different = list(dict.fromkeys(list(filter(_is_pattern_label, labels)) or labels))
    if len(different) > 1:
        problem = f"the line has several labels, {' and '.join(different)}"
        raise CpaError(problem, "Leave one of them.")
    return different[0] if different else ""


def _labels_on_verb(
    spans: list[_Annotation], hit: Hit, verb: str | None
) -> dict[tuple[int, int], list[str]]:
    """The labels of the spans that mark the verb, and not its arguments, by start and end."""
    if spans and hit.node is not None:
        raise _unknown_label(hit.label)
    placed = [(_place(span, hit.left), span.label) for span in spans]
    on_verb = [span for span in placed if _may_be_target(hit.left, *span, verb)]
    numbered = [span for span in on_verb if _is_pattern_label(span[1])]
    labels = defaultdict(list)
    for place, label in on_verb:
        if not numbered or any(place == other for other, _ in numbered):
            labels[place].append(label)
    return labels


def _may_be_target(text: str, place: tuple[int, int], label: str, verb: str | None) -> bool:
    words = WORD.findall(text, *place)
    has_number = _is_pattern_label(label)
    if not verb:
        return has_number or (len(words) == 1 and bool(verb_bases(words[0])))
    others = [word for word in words if not form_finder(verb).fullmatch(word)]
    if len(others) < len(words):  # an argument may hold a form too, as in `the stirring song`
        return has_number or all(map(is_function_word, others))
    is_misspelt = len(words) == 1 and words[0][0].lower() == verb[0] and not verb_bases(words[0])
    return has_number and is_misspelt and not form_finder(verb).search(text)


def _place(span: _Annotation, text: str) -> tuple[int, int]:
    """The start and end of a span, once they have been checked against the text."""
    places = []
    if span.start is not None and span.end is not None:
        places.append((span.start, span.end))
        if not text.isascii():  # a browser counts an emoji as two, and an accent as none
            places.append((_offset(text, span.start), _offset(text, span.end)))
            if max(text) > "\uffff":
                places.reverse()
        if indent := len(text) - len(text.lstrip()):  # which the tool may not have shown
            places.append((span.start + indent, span.end + indent))
    if span.text and text.count(span.text) == 1:
        places.append((text.index(span.text), text.index(span.text) + len(span.text)))
    for start, end in places:
        marked = text[start:end]
        if span.text:
            fits = _letters(marked) == _letters(span.text.replace("\\n", " ")) and _is_edge(
                text, start
            )
        else:
            fits = 0 <= start < end <= len(text) and _is_edge(text, start) and _is_edge(text, end)
        if fits:
            return start + len(marked) - len(marked.lstrip()), start + len(marked.rstrip())
    if not _is_pattern_label(span.label) and places:
        return places[0]  # an argument that has been marked carelessly
    problem = f"the span labelled '{span.label}' does not fit the words of the text"
    raise CpaError(problem, "Mark it again, or restore the text.")


def _letters(text: str) -> str:
    return re.sub(r"\W", "", normalize("NFKC", text).lower())


def _offset(text: str, units: int) -> int:
    """The offset in a text after so many UTF-16 units of its composed form."""
    composed = normalize("NFC", text)
    before = composed.encode("utf-16-le")[: 2 * units].decode("utf-16-le", "ignore")
    return len(before if composed == text else normalize("NFD", before))


def _is_edge(text: str, offset: int) -> bool:
    return not (0 < offset < len(text) and text[offset - 1 : offset + 1].isalpha())


def _hit_at(hit: Hit, start: int, end: int, label: str, is_only: bool) -> Hit:
    text = hit.left
    hit_id = f"{hit.id}-{start}" if hit.id and not is_only else hit.id
    left, node, right = text[:start], text[start:end], text[end:]
    return with_shorter_contexts(
        replace(hit, left=left, node=node, right=right, label=label, id=hit_id)
    )
