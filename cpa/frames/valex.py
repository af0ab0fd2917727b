"""VALEX lexicons: its own Lisp entries, and the CSV form (verb, frame, relfreq, freqcnt)."""

from __future__ import annotations

import re
from collections.abc import Iterator
from math import inf
from pathlib import Path

from cpa.frames.lexicon import FrameLexicon, VerbFrames
from cpa.io.tables.reading import read_records
from cpa.semantics.words.lists import is_preposition
from cpa.support.errors import CpaError

_CSV_COLUMNS = {
    "verb": ("verb",),
    "frame": ("frame", "scf"),
    "share": ("relfreq", "share"),
    "count": ("freqcnt", "count"),
}
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([ ,.]\d{3})+")
_FIELD = re.compile(r"(?<=\s):(TARGET|CLASSES|RELFREQ|FREQCNT|TLTL|SLTL|OLT\dL|[A-Z]+)\s")
_WORD = re.compile(r"\|([^|]*)\|")


def read_csv(path: Path) -> FrameLexicon:
    shares: dict[str, dict[str, float]] = {}
    uses: dict[str, float] = {}
    basis = ""
    for line, row in read_records(path, _CSV_COLUMNS, ["verb", "frame"]):
        basis = basis or ("share" if row["share"] else "count")  # the two must not be mixed
        if _THOUSANDS.fullmatch(row["count"]):
            row["count"] = re.sub(r"\D", "", row["count"])
        try:
            count, weight = (float(n.replace(",", ".")) for n in (row["count"] or "0", row[basis]))
            if not (0 <= weight < inf and 0 <= count < inf and row["verb"] and row["frame"]):
                raise ValueError(weight)
        except ValueError:
            column = _CSV_COLUMNS[basis][0]
            fix = f"Each row needs a verb, a frame, and a plain number under {column}."
            raise CpaError("a cell is empty or is not a number", fix, path, line) from None
        verb = row["verb"].lower()
        own = shares.setdefault(verb, {})
        own[row["frame"]] = own.get(row["frame"], 0.0) + weight
        uses[verb] = uses.get(verb, 0.0) + count
    lexicon = FrameLexicon(settings={"source": "VALEX CSV"})
    for verb, own in shares.items():
        _set_frames(lexicon.verbs[verb], own, round(uses[verb]))
    return lexicon


def _set_frames(verb: VerbFrames, shares: dict[str, float], uses: int) -> None:
    # Smoothed lexicons give a share to frames with no count, so the shares lead.
    verb.uses, total = uses, sum(shares.values()) or 1.0
    verb.counts["frames"].update(
        {frame: max(uses, 1) * share / total for frame, share in shares.items()}
    )


def add_entries(text: str, lexicon: FrameLexicon) -> None:
    """Add the `#S(EPATTERN ...)` entries of one file."""
    shares: dict[str, dict[str, float]] = {}
    for record in text.split("#S(EPATTERN")[1:]:
        _, *pieces = _FIELD.split(record)
        fields = dict(zip(pieces[::2], pieces[1::2], strict=True))
        try:
            name = fields["TARGET"].strip().strip("|").lower()
            frame = re.findall(r"\d+", fields["CLASSES"])[0]
            share, count = float(fields["RELFREQ"]), int(fields["FREQCNT"].split()[0].rstrip(")"))
        except (KeyError, IndexError, ValueError):
            fix = "Each needs :TARGET, :CLASSES, :RELFREQ and :FREQCNT."
            raise CpaError("a VALEX entry is incomplete", fix) from None
        own, verb = shares.setdefault(name, {}), lexicon.verbs[name]
        own[frame] = own.get(frame, 0.0) + share
        verb.uses += count
        verb.counts["tenses"].update(re.findall(r"\bV[BDHV][0DGNZ]\b", fields.get("TLTL", "")))
        verb.counts["arguments"].update(
            f"subject|{w.lower()}" for w in _WORD.findall(fields.get("SLTL", ""))
        )
        for place in ("OLT1L", "OLT2L", "OLT3L"):
            heads = fields.get(place, "")
            if "PSUBCAT" in heads:
                verb.counts["prepositions"].update(
                    f"{frame}|{word}" for word in _prepositions(heads)
                )
            elif place == "OLT1L" and re.search(r"VSUBCAT NP", fields.get("SUBCAT", "")):
                words = (word.lower() for word in _WORD.findall(heads))
                verb.counts["arguments"].update(
                    f"object|{w}" for w in words if not is_preposition(w)
                )
    for name, own in shares.items():
        _set_frames(lexicon.verbs[name], own, lexicon.verbs[name].uses)


def _prepositions(heads: str) -> Iterator[str]:
    """The first list after PSUBCAT holds the prepositions; later ones hold what they govern."""
    first_list = re.search(r"\(((?:\s*\|[^|]*\||\s*\.)+)", heads)
    words = (word.lower() for word in _WORD.findall(first_list[1] if first_list else ""))
    return filter(is_preposition, words)
