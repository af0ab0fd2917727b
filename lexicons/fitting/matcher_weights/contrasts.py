"""Reading a table of contrasts: small entries that differ in one construct, with plain lines.

A row with a pattern belongs to its verb's entry. A row with a sentence is a line, and its `number`
is its label.
"""

from __future__ import annotations

import csv
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import cpa
from cpa.corpus.hits import Hit
from cpa.corpus.targets import locate
from cpa.patterns.entries import build_entry
from cpa.patterns.model import PatternText

FITTING_CONTRASTS = Path(__file__).parents[1] / "contrasts.tsv"


class ContrastVerb(NamedTuple):
    """An entry and its labelled lines. A line's `extra` has its `verdict`, if that is plain."""

    entry: cpa.Entry
    lines: list[cpa.Line]


def read_contrasts(path: Path) -> Iterator[ContrastVerb]:
    """Each verb of the table."""
    text = path.read_text(encoding="utf-8")
    table = [line for line in text.splitlines() if line and not line.startswith("#")]
    for verb, rows in groupby(csv.DictReader(table, dialect="excel-tab"), lambda row: row["verb"]):
        patterns = []
        lines = []
        for row in rows:
            if row["pattern"]:
                patterns.append(
                    PatternText(row["number"], row["pattern"], row["implicature"] or "")
                )
            else:
                line, _ = locate(Hit(row["sentence"]), verb)
                verdict = {"verdict": row["verdict"] or ""}
                lines.append(replace(line, label=row["number"], extra=verdict))
        yield ContrastVerb(build_entry(verb, patterns), lines)
