"""Drafts of whole entries and of gaps, made with no labels.

`verbs` and `gaps` use the shipped weights, which were fitted on the same verbs. `left_out` gives the
figures of both with weights that were fitted without each verb.
"""

from __future__ import annotations

import gzip
import json
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from common import (
    DEVELOPMENT_LINES,
    ENTRY_VERBS,
    cold_cache,
    command_cost,
    entry_file,
    lines_file,
    run_parts,
)
from matching import BenchmarkVerb, Figures, left_out_verbs, show

# isort: split
from fit_senses import held_out, verb_of
from matcher_weights.labelled_verbs import SEEN_LINES
from matcher_weights.same_pattern import b_cubed
from matcher_weights.trials import LARGE_GAP_LINES

import cpa
from cpa.corpus.labels import NOT_A_VERB, names_pattern, pattern_of
from cpa.drafting.gaps import Gap, find_gaps
from cpa.drafting.grouping import group_lines
from cpa.drafting.suggestions import MOST_DRAFTS
from cpa.matching.verdict import Verdict
from cpa.patterns.entries import build_entry
from cpa.patterns.model import PatternText

FIRST_GAPS = 3  # as many as a user is taken to read
ENOUGH_NORMS = 4 / 5


def _drafts(verb: BenchmarkVerb) -> list[Gap]:
    return find_gaps(verb.matched(cpa.Entry(verb.entry.verb, ())))[:MOST_DRAFTS]


def _read_back(verb: BenchmarkVerb, drafts: Sequence[Gap]) -> tuple[np.ndarray, np.ndarray]:
    """Each line's label when the drafts, numbered from 1, are the entry; and whether it is a norm."""
    texts = [
        PatternText(str(number), draft.text, draft.implicature)
        for number, draft in enumerate(drafts, 1)
    ]
    lines = verb.matched(build_entry(verb.entry.verb, texts)).lines
    is_norm = [line.verdict is Verdict.NORM for line in lines]
    return np.array([line.label for line in lines]), np.array(is_norm)


def _draft_figures(verb: BenchmarkVerb) -> Iterator[Figures]:
    """How the drafts of a whole entry group the lines, and how they read back."""
    drafts = _drafts(verb)
    labels, is_norm = _read_back(verb, drafts)
    ids = np.array([line.id for line in verb.lines])
    uses = np.flatnonzero(verb.truth != NOT_A_VERB)
    groups = [np.flatnonzero(np.isin(ids, draft.ids)) for draft in drafts]
    read_back = [np.flatnonzero(labels == label) for label in set(labels)]
    takes_its_lines = [
        (is_norm[rows] & (labels[rows] == str(number))).mean() >= ENOUGH_NORMS
        for number, rows in enumerate(groups, 1)
    ]
    yield {
        "drafts that take four in five of their own lines as norms": takes_its_lines,
        "uses that are in a draft": [np.isin(uses, np.concatenate(groups)).mean()],
        "uses that are norms of a draft": [is_norm[uses].mean()],
        "drafts with an implicature": [bool(draft.implicature) for draft in drafts],
        "B-cubed, groups": [b_cubed(groups, verb.truth, uses)],
        "B-cubed, drafts read back": [b_cubed(read_back, verb.truth, uses)],
        "B-cubed, one heap": [b_cubed([uses], verb.truth, uses)],
    }

    # The check chooses a draft's own lines, so lines that it never saw are the harder test.
    first_half = replace(verb, lines=verb.lines[::2])
    second_half = replace(verb, lines=verb.lines[1::2])
    _, is_norm = _read_back(second_half, _drafts(first_half))
    yield {"unseen uses that are norms": [is_norm[second_half.truth != NOT_A_VERB].mean()]}


def _gap_figures(verb: BenchmarkVerb) -> Iterator[Figures]:
    """Whether a whole entry is told of a gap, and whether each large pattern is missed if removed."""
    verb = verb.after(SEEN_LINES)
    likely = sum(gap.is_likely for gap in find_gaps(verb.matched()))
    yield {"whole entries with a likely gap": [likely > 0], "likely gaps in 100 of them": [likely]}
    for number, count in sorted(Counter(verb.truth).items()):
        if count >= LARGE_GAP_LINES and names_pattern(number):
            kept = tuple(pattern for pattern in verb.entry.patterns if pattern.number != number)
            gaps = find_gaps(verb.matched(replace(verb.entry, patterns=kept)))
            its_ids = [line.id for line in verb.lines if pattern_of(line.label) == number]
            shares = [np.isin(gap.ids, its_ids).mean() for gap in gaps[:FIRST_GAPS]]
            yield {"removed pattern is half of a first gap": [max(shares, default=0) >= 1 / 2]}


def _show_verbs(
    all_verbs: Sequence[BenchmarkVerb], figures_of: Callable[[BenchmarkVerb], Iterator[Figures]]
) -> None:
    """The design was chosen on the first verb of each pair, in alphabetical order."""
    columns: dict[str, list[Figures]] = {"all": [], "design": [], "the rest": []}
    for position, verb in enumerate(all_verbs):
        figures = list(figures_of(verb))
        columns["all"] += figures
        columns["the rest" if position % 2 else "design"] += figures
    show(columns)


def _with_shipped_weights(data: Path) -> list[BenchmarkVerb]:
    return [
        BenchmarkVerb(
            cpa.read_entry(path),
            list(cpa.read_lines(data / "verbs/concordances" / path.name)),
            cpa.Encoder(),
        )
        for path in sorted((data / "verbs/entries").glob("*.tsv"))
    ]


def verbs(data: Path) -> None:
    """A whole entry for each verb of the workspace."""
    _show_verbs(_with_shipped_weights(data), _draft_figures)


def gaps(data: Path) -> None:
    """The gaps in each entry of the workspace."""
    _show_verbs(_with_shipped_weights(data), _gap_figures)


def left_out(data: Path) -> None:
    """Both of those, with weights that were fitted on all the other verbs."""
    all_verbs = left_out_verbs(data, cpa.Encoder())
    _show_verbs(all_verbs, _draft_figures)
    _show_verbs(all_verbs, _gap_figures)


def entries(data: Path) -> None:
    """The shipped weights, on three verbs that they were not fitted on."""
    columns = {}
    for name in ENTRY_VERBS:
        lines = list(cpa.read_lines(lines_file(data, name)))
        verb = BenchmarkVerb(cpa.read_entry(entry_file(data, name)), lines, cpa.Encoder())
        columns[name] = list(
            _draft_figures(verb.after(DEVELOPMENT_LINES if name == "throw" else 0))
        )
    show(columns)


def _semcor_lines(data: Path) -> dict[str, list[cpa.Line]]:
    """For each verb that the sense space never saw, its uses with their sense keys as labels."""
    uses = []
    with gzip.open(data / "semcor/semcor.jsonl.gz", "rt", encoding="utf-8") as file:
        for sentence in map(json.loads, file):
            uses += [(sentence["text"], start, end, key) for start, end, key in sentence["senses"]]

    lines_by_verb: dict[str, list[cpa.Line]] = {
        verb: [] for verb in held_out(key for _, _, _, key in uses)
    }
    for text, start, end, key in uses:
        is_verb = "%2" in key
        if is_verb and verb_of(key) in lines_by_verb:
            lines = lines_by_verb[verb_of(key)]
            first_word = text[start:end].split()[0]  # of a phrasal verb
            line = cpa.Line(text, start, start + len(first_word), label=key, id=str(len(lines)))
            lines.append(line)
    return lines_by_verb


def semcor(data: Path) -> None:
    """Groups against people's WordNet senses, for the verbs that the sense space never saw."""
    figures = []
    for name, lines in _semcor_lines(data).items():
        sample = BenchmarkVerb(cpa.Entry(name, ()), lines, cpa.Encoder()).matched()
        groups = group_lines(sample, sample.uses)[:MOST_DRAFTS]
        truth = np.array([line.label for line in lines])
        rows = np.arange(len(lines))
        figures.append(
            {"groups": [b_cubed(groups, truth, rows)], "one heap": [b_cubed([rows], truth, rows)]}
        )
    show({"B-cubed": figures})


def speed(data: Path) -> None:
    """A first entry from 250 lines, with nothing in the cache but the models; and the same again."""
    with tempfile.TemporaryDirectory() as scratch:
        environment = cold_cache(Path(scratch) / "cache")
        lines = Path(scratch) / "lines.tsv"
        command_cost("concordance", "settle", data / "corpus", "--sample", 250, "-o", lines)
        suggest = "suggest", "settle", "--lines", lines, "--workspace", scratch
        for run in ("first", "second"):
            print(f"{run} run: {command_cost(*suggest, **environment)}", flush=True)


if __name__ == "__main__":
    parts = (verbs, gaps, left_out, entries, semcor, speed)
    run_parts(__doc__, {part.__name__: part for part in parts})
