"""Reading VALEX lexicons: its own Lisp entries, and the CSV form (verb, frame, relfreq, freqcnt)."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from cpa.frames.lexicon import FrameLexicon, VerbFrames
from cpa.io.files import head, read_text
from cpa.io.tables.reading import read_records
from cpa.semantics.words.lists import is_preposition
from cpa.support.errors import CpaError

_CSV_COLUMNS = {
    "verb": ("verb",),
    "frame": ("frame", "scf"),
    "share": ("relfreq", "share"),
    "count": ("freqcnt", "count"),
}
_GROUPED_THOUSANDS = re.compile(r"[1-9]\d{0,2}([ ,.]\d{3})+")  # as a spreadsheet saves 1,500

# An entry describes one frame of one verb, in fields such as `:TARGET |stow| :RELFREQ 0.6`.
# TLTL lists the verb's tags, SLTL the subjects' heads, and OLT1L to OLT3L those of the complements.
_ENTRY_START = "#S(EPATTERN"
_FIELD_NAME = re.compile(r"(?<=\s):(OLT\dL|[A-Z]+)\s")
_COMPLEMENT_FIELDS = ("OLT1L", "OLT2L", "OLT3L")
_WORD = re.compile(r"\|([^|]*)\|")
_WORD_LIST = re.compile(r"\(((?:\s*\|[^|]*\||\s*\.)+)")  # such as `(|in| . |under|`
_VERB_TAG = re.compile(r"\bV[BDHV][0DGNZ]\b")


def read_csv(path: Path) -> FrameLexicon:
    """The lexicon of a table with a row for each verb and frame."""
    weights: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    uses: dict[str, float] = defaultdict(float)
    weight_column = ""
    for line, row in read_records(path, _CSV_COLUMNS, ["verb", "frame"]):
        if not weight_column:  # the first row decides, since shares and counts must not be mixed
            weight_column = "share" if row["share"] else "count"
        try:
            verb, frame, weight, count = _parse_row(row, weight_column)
        except ValueError:
            column_name = _CSV_COLUMNS[weight_column][0]
            fix = f"Each row needs a verb, a frame, and a plain number under {column_name}."
            raise CpaError("a cell is empty or is not a number", fix, path, line) from None
        weights[verb][frame] += weight
        uses[verb] += count

    lexicon = FrameLexicon(settings={"source": "VALEX CSV"})
    for verb, frame_weights in weights.items():
        lexicon.verbs[verb].uses = round(uses[verb])
        _share_out_uses(lexicon.verbs[verb], frame_weights)
    return lexicon


def _parse_row(row: dict[str, str], weight_column: str) -> tuple[str, str, float, float]:
    """A row's verb, frame, weight and count. Raises ValueError if one is missing or impossible."""
    if _GROUPED_THOUSANDS.fullmatch(row["count"]):
        row = row | {"count": re.sub(r"\D", "", row["count"])}
    if not row["verb"] or not row["frame"]:
        raise ValueError(row)
    weight = _parse_amount(row[weight_column])
    count = _parse_amount(row["count"] or "0")
    return row["verb"].lower(), row["frame"], weight, count


def _parse_amount(cell: str) -> float:
    amount = float(cell.replace(",", "."))
    if not 0 <= amount < math.inf:
        raise ValueError(cell)
    return amount


def holds_entries(path: Path) -> bool:
    """Whether a file holds VALEX's own entries."""
    return _ENTRY_START.encode() in head(path)


def read_entries(paths: Iterable[Path]) -> FrameLexicon:
    """The lexicon of some files of VALEX's own entries."""
    lexicon = FrameLexicon(settings={"source": "VALEX"})
    for path in paths:
        _add_entries(lexicon, read_text(path))
    return lexicon


def _add_entries(lexicon: FrameLexicon, text: str) -> None:
    shares: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for record in text.split(_ENTRY_START)[1:]:
        _, *names_and_values = _FIELD_NAME.split(record)
        fields = dict(zip(names_and_values[::2], names_and_values[1::2], strict=True))
        try:
            verb = fields["TARGET"].strip().strip("|").lower()
            frame = re.findall(r"\d+", fields["CLASSES"])[0]
            share = float(fields["RELFREQ"])
            count = int(fields["FREQCNT"].split()[0].rstrip(")"))
        except (KeyError, IndexError, ValueError):
            fix = "Each needs :TARGET, :CLASSES, :RELFREQ and :FREQCNT."
            raise CpaError("a VALEX entry is incomplete", fix) from None
        shares[verb][frame] += share
        lexicon.verbs[verb].uses += count
        _add_words(lexicon.verbs[verb], frame, fields)
    for verb, frame_shares in shares.items():
        _share_out_uses(lexicon.verbs[verb], frame_shares)


def _add_words(entry: VerbFrames, frame: str, fields: dict[str, str]) -> None:
    """Count the tenses, subjects, objects and prepositions that VALEX lists for one frame."""
    entry.counts["tenses"].update(_VERB_TAG.findall(fields.get("TLTL", "")))
    subjects = _words_in(fields.get("SLTL", ""))
    entry.counts["arguments"].update(f"subject|{word}" for word in subjects)
    is_transitive = "VSUBCAT NP" in fields.get("SUBCAT", "")
    for field in _COMPLEMENT_FIELDS:
        heads = fields.get(field, "")
        if "PSUBCAT" in heads:
            entry.counts["prepositions"].update(f"{frame}|{word}" for word in _prepositions(heads))
        elif field == "OLT1L" and is_transitive:
            objects = [word for word in _words_in(heads) if not is_preposition(word)]
            entry.counts["arguments"].update(f"object|{word}" for word in objects)


def _prepositions(heads: str) -> list[str]:
    """The prepositions of a PSUBCAT field. They are in its first list; later lists hold their objects."""
    first_list = _WORD_LIST.search(heads)
    if not first_list:
        return []
    return [word for word in _words_in(first_list[1]) if is_preposition(word)]


def _words_in(field: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(field)]


def _share_out_uses(entry: VerbFrames, weights: dict[str, float]) -> None:
    """Divide a verb's uses among its frames, in proportion to their weights.

    VALEX's counts of each frame will not do: a smoothed lexicon gives a share to frames with no count.
    """
    total = sum(weights.values()) or 1.0
    uses = max(entry.uses, 1)
    entry.counts["frames"].update(
        {frame: uses * weight / total for frame, weight in weights.items()}
    )
