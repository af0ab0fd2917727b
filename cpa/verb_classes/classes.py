"""Verb classes, from a table or a VerbNet folder."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from cpa.frames.verbnet import read_verbnet
from cpa.io.tables.reading import read_records
from cpa.support.errors import CpaError
from cpa.support.resources import resource_rows

_COLUMNS = {
    "verb": ("verb", "verbs", "lemma"),
    "class": ("class", "class label", "label"),
    "name": ("name", "description"),
}


@dataclass(frozen=True, slots=True)
class VerbClasses:
    of_verb: dict[str, list[str]]
    names: dict[str, str]


def read_classes(path: Path | str | None = None) -> VerbClasses:
    """With no path, the 17 classes of table 4.1 in Sun (2007)."""
    if path is None:
        shipped = resource_rows("lexicons", "levin-classes.tsv")
        rows = [
            (verb, row["class"], row["name"]) for row in shipped for verb in row["verbs"].split()
        ]
    elif Path(path).is_dir():
        rows = [(member.verb, member.number, member.name) for member in read_verbnet(Path(path))]
    else:
        rows = []
        for line, row in read_records(Path(path), _COLUMNS, ["verb", "class"]):
            if not (row["verb"] and row["class"]):
                raise CpaError("the row lacks a verb or a class", "Fill in both.", path, line)
            rows += [
                (v, row["class"], row["name"])
                for v in row["verb"].lower().replace(",", " ").split()
            ]
    of_verb = defaultdict(list)
    for verb, label in dict.fromkeys((verb, label) for verb, label, _ in rows):
        of_verb[verb].append(label)
    return VerbClasses(dict(of_verb), {label: name for _, label, name in rows})
