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
DEVELOPMENT, SECOND = "development", "second"
# The fewest and the most verbs of a class. Design needs many verbs to tell small gains from noise.
MEMBERS = {DEVELOPMENT: (4, 14), SECOND: (6, 12)}


def write_sets(lexicon: Path, verbnet: Path, folder: Path) -> dict[str, Path]:
    """The sets share no class. Each class has its commonest verbs that no other class lists."""
    uses = {verb: entry.uses for verb, entry in cpa.read_lexicon(lexicon).verbs.items()}
    thesis, members = read_classes(), defaultdict(list)
    for verb, labels in read_classes(verbnet).of_verb.items():
        if len(labels) == 1 and verb not in thesis.of_verb and uses.get(verb, 0) >= LEAST_USES:
            members[labels[0]].append(verb)
    by_size = sorted(members, key=lambda label: (-len(members[label]), label))
    large = {name: [c for c in by_size if len(members[c]) >= MEMBERS[name][0]] for name in MEMBERS}
    # The second set has every other class by size, and none of the thesis's.
    second = [label for label in large[SECOND] if label not in thesis.names][::2]
    sets = {DEVELOPMENT: [c for c in large[DEVELOPMENT] if c not in second], SECOND: second}
    paths = {name: folder / f"{name}.tsv" for name in sets}
    for name, labels in sets.items():
        rows = (
            f"{verb}\t{label}\n"
            for label in labels
            for verb in sorted(members[label], key=lambda verb: (-uses[verb], verb))[
                : MEMBERS[name][1]
            ]
        )
        paths[name].write_text("verb\tclass\n" + "".join(rows), encoding="utf-8")
    return paths


if __name__ == "__main__":
    write_sets(*map(Path, sys.argv[1:]))
