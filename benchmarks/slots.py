"""How many tagged subjects and objects are exactly an argument in PropBank."""

from __future__ import annotations

import gzip
import json
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path
from statistics import mean
from typing import Any

from common import run_parts, scratch

import cpa
from cpa.support.defaults import DEFAULT_PARSER, FAST_PARSER

USES = "propbank/uses.jsonl.gz"
VERB_COUNT = 40
AUXILIARIES = ("be", "do", "have")
LIGHT_VERB = ".LV"  # in "make a decision", PropBank's argument is the bare noun
FUNCTIONS = ("subject", "object")

Use = dict[str, Any]


def slots(data: Path, parser: str, part: str = "dev") -> None:
    """Tag one part of PropBank with entries that take any subject and object, and score the slots.

    Only the verbs that PropBank has annotated are scored. Meanings are not compared, since these
    entries have none.
    """
    with gzip.open(data / USES, "rt", encoding="utf-8") as file:
        uses = [json.loads(line) for line in file]
    verbs = _commonest_verbs(uses)
    uses_by_text: dict[str, dict[int, Use]] = defaultdict(dict)
    for use in uses:
        if use["part"] == part and use["verb"] in verbs and "args" in use:
            uses_by_text[use["text"]][use["start"]] = use

    tagger = cpa.Tagger(_catch_all_workspace(verbs), parser=parser, encoder=None)
    results = []
    for text, tags in zip(uses_by_text, tagger.pipe(list(uses_by_text)), strict=True):
        for tag in tags:
            if use := uses_by_text[text].get(tag.start):
                arguments = {(start, end) for _, start, end in use["args"]}
                is_light = use["sense"].endswith(LIGHT_VERB)
                for slot in tag.slots:
                    results.append((slot.function, is_light, (slot.start, slot.end) in arguments))

    print(f"{parser}: {sum(map(len, uses_by_text.values())):,} uses of {len(verbs)} verbs")
    for function in FUNCTIONS:
        every = [is_exact for name, _, is_exact in results if name == function]
        full = [
            is_exact for name, is_light, is_exact in results if name == function and not is_light
        ]
        print(
            f"{function}: {mean(every):.1%} of {len(every):,}; "
            f"without light verbs, {mean(full):.1%} of {len(full):,}"
        )


def _commonest_verbs(uses: list[Use]) -> list[str]:
    """The main verbs that are commonest in the training part."""
    in_training = [use["verb"] for use in uses if use["part"] == "train"]
    counts = Counter(verb for verb in in_training if verb not in AUXILIARIES)
    return [verb for verb, _ in counts.most_common(VERB_COUNT)]


def _catch_all_workspace(verbs: list[str]) -> Path:
    """A workspace in which each verb has a transitive and an intransitive pattern."""
    entries = scratch() / "entries"
    entries.mkdir(exist_ok=True)
    for verb in verbs:
        rows = [
            "number\tpattern\timplicature",
            f"1\t[[Anything 1]] {verb} [[Anything 2]]\t",
            f"2\t[[Anything]] {verb} [NO OBJ]\t",
        ]
        (entries / f"{verb}.tsv").write_text("\n".join(rows) + "\n", encoding="utf-8")
    return scratch()


if __name__ == "__main__":
    parsers = {"accurate": DEFAULT_PARSER, "fast": FAST_PARSER}
    run_parts(__doc__, {name: partial(slots, parser=parser) for name, parser in parsers.items()})
