"""Two sets of VerbNet verbs beside the thesis's 204: one for development, and one to report on.

    python benchmarks/verb_sets.py LEXICON VERBNET FOLDER

writes them to FOLDER as tables for `--classes`.
"""

from __future__ import annotations

import sys
from collections import defaultdict
from pathlib import Path

import cpa
from cpa.verb_classes.classes import read_classes

LEAST_USES = 20
# The verbs of a class, in each set. Design needs many verbs, to tell small gains from noise.
FEWEST_VERBS = {"development": 4, "second": 6}
MOST_VERBS = {"development": 14, "second": 12}


def write_sets(lexicon: Path, verbnet: Path, folder: Path) -> dict[str, Path]:
    """Write the two sets, which share no class, and return their paths by name."""
    members = _members_by_class(lexicon, verbnet)
    paths = {}
    for name, labels in _classes_by_set(members).items():
        rows = ["verb\tclass\n"]
        for label in labels:
            rows += [f"{verb}\t{label}\n" for verb in members[label][: MOST_VERBS[name]]]
        paths[name] = folder / f"{name}.tsv"
        paths[name].write_text("".join(rows), encoding="utf-8")
    return paths


def _members_by_class(lexicon: Path, verbnet: Path) -> dict[str, list[str]]:
    """Each class's verbs that no other class lists and the thesis lacks, the commonest first."""
    uses = {verb: entry.uses for verb, entry in cpa.read_lexicon(lexicon).verbs.items()}
    thesis_verbs = read_classes().of_verb
    members = defaultdict(list)
    for verb, labels in read_classes(verbnet).of_verb.items():
        if len(labels) == 1 and verb not in thesis_verbs and uses.get(verb, 0) >= LEAST_USES:
            members[labels[0]].append(verb)
    for verbs in members.values():
        verbs.sort(key=lambda verb: (-uses[verb], verb))
    return members


def _classes_by_set(members: dict[str, list[str]]) -> dict[str, list[str]]:
    """The second set has every other large class, and none of the thesis's. Development has the rest."""
    largest_first = sorted(members, key=lambda label: (-len(members[label]), label))
    thesis_classes = read_classes().names
    candidates = [
        label
        for label in largest_first
        if len(members[label]) >= FEWEST_VERBS["second"] and label not in thesis_classes
    ]
    second = candidates[::2]
    development = [
        label
        for label in largest_first
        if len(members[label]) >= FEWEST_VERBS["development"] and label not in second
    ]
    return {"development": development, "second": second}


if __name__ == "__main__":
    write_sets(*map(Path, sys.argv[1:]))
