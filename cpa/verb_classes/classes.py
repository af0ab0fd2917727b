"""Reading a classification of verbs: the thesis's, a table, or a VerbNet folder."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from cpa.frames.verb_lists import VERB_COLUMN_NAMES
from cpa.frames.verbnet import read_verbnet
from cpa.io.tables.reading import read_records
from cpa.support.errors import CpaError
from cpa.support.resources import resource_rows

_COLUMNS = {
    "verb": VERB_COLUMN_NAMES,
    "class": ("class", "class label", "label"),
    "name": ("name", "description"),
}
_Membership = tuple[str, str, str]  # a verb, the label of its class, and the name of that class


@dataclass(frozen=True, slots=True)
class VerbClasses:
    """A classification of verbs. Each class has a label, such as `9.1`, and may have a name."""

    of_verb: dict[str, list[str]]  # the labels of each verb's classes
    names: dict[str, str]  # by label


def read_classes(path: Path | str | None = None) -> VerbClasses:
    """The classes of a table or a VerbNet folder. With no path, the 17 classes of table 4.1."""
    classes = VerbClasses(of_verb={}, names={})
    for verb, label, name in _memberships(path):
        labels = classes.of_verb.setdefault(verb, [])
        if label not in labels:
            labels.append(label)
        classes.names[label] = name
    return classes


def _memberships(path: Path | str | None) -> Iterator[_Membership]:
    if path is None:
        for row in resource_rows("lexicons", "levin-classes.tsv"):
            for verb in row["verbs"].split():
                yield verb, row["class"], row["name"]
    elif Path(path).is_dir():
        for member in read_verbnet(Path(path)):
            yield member.verb, member.class_number, member.class_name
    else:
        for line, row in read_records(Path(path), _COLUMNS, ["verb", "class"]):
            if not row["verb"] or not row["class"]:
                raise CpaError("the row lacks a verb or a class", "Fill in both.", path, line)
            for verb in row["verb"].lower().replace(",", " ").split():
                yield verb, row["class"], row["name"]
