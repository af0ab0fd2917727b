"""The matcher, coverage and drafts, with no labels. Each verb is scored by weights fitted without it."""

from __future__ import annotations

import gzip
import json
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from common import DEVELOPMENT_LINES, ENTRY_VERBS, cost_of, inputs_for, run_parts

import cpa
from cpa.corpus.labels import NOT_A_VERB, UNCLASSIFIED, names_pattern, pattern_of
from cpa.coverage.drafts import groups_of
from cpa.coverage.gaps import find_gaps
from cpa.coverage.matched import MatchedSample
from cpa.coverage.statistics import covered_share
from cpa.coverage.suggestions import MOST_DRAFTS
from cpa.matching.verdict import Certainty
from cpa.matching.weights import Weights
from cpa.patterns.entries import build_entry
from cpa.patterns.model import PatternText

sys.path.insert(0, str(Path(__file__).parents[1] / "lexicons"))
import fit_weights
from fit_senses import held_out, verb_of
from fit_weights import LARGE, SEEN_BY_WRITER, b_cubed, lent

FIRST_GAPS = 3
Figures = Mapping[str, Sequence[float]]


@dataclass(frozen=True)
class Trial:
    """A verb's lines, whose labels are hidden from the matcher."""

    entry: cpa.Entry
    lines: list[cpa.Line]
    encoder: cpa.Encoder | None
    weights: Weights | None = None

    @property
    def truth(self) -> np.ndarray:
        return np.array([pattern_of(line.label) for line in self.lines])

    def judged(self, entry: cpa.Entry | None = None) -> MatchedSample:
        matcher = cpa.Matcher(entry or self.entry, fit_weights.LEXICON, self.encoder, self.weights)
        cases = matcher.cases(cpa.Parser().clauses(self.lines))
        return MatchedSample.of(matcher, [replace(x, label="") for x in self.lines], cases)

    def after(self, lines: int) -> Trial:
        return replace(self, lines=self.lines[lines:])


@cache
def left_out(data: Path, encoder: cpa.Encoder | None) -> list[Trial]:
    verbs = fit_weights.read_workspace(data / "verbs", encoder)
    # Even the weights by which slots are first filled come from the half that lacks the verb.
    halves = [
        fit_weights.designs_of(verbs, fit_weights.first_weights(verbs[1 - half :: 2]))
        for half in (0, 1)
    ]
    return [
        Trial(
            verb.entry,
            list(cpa.read_lines(data / f"verbs/concordances/{verb.entry.verb}.tsv")),
            encoder,
            fit_weights.fit([own for other, own in enumerate(halves[at % 2]) if other != at]),
        )
        for at, verb in enumerate(verbs)
    ]


def _lines(trial: Trial, sample: MatchedSample) -> Figures:
    truth, said = trial.truth, np.array([item.label for item in sample.lines])
    is_sure = np.array([item.certainty is Certainty.SURE for item in sample.lines])
    return {
        "agreement": [(said == truth)[list(map(names_pattern, truth))].mean()],
        "sure, of all lines": is_sure,
        "right, of the sure lines": (said == truth)[is_sure],
        "x precision": (said == truth)[said == NOT_A_VERB],
        "x recall": (said == truth)[truth == NOT_A_VERB],
    }


def _estimate(kind: str, sample: MatchedSample, truth: np.ndarray, missing: list[str]) -> Figures:
    true_share = 1 - np.isin(truth[truth != NOT_A_VERB], missing).mean()
    covered, (low, high) = covered_share(sample, sample.lines)
    return {
        f"error of covered, {kind}": [abs(covered - true_share)],
        f"interval holds, {kind}": [low <= true_share <= high],
        f"interval width, {kind}": [high - low],
    }


def _coverage(trial: Trial, other: cpa.Entry) -> Iterator[Figures]:
    entry, truth, sample = trial.entry, trial.truth, trial.judged()
    yield _lines(trial, sample)
    yield _estimate("whole", sample, truth, [UNCLASSIFIED])
    yield {"likely gaps in 100 whole entries": [sum(g.is_likely for g in find_gaps(sample))]}
    swapped = trial.judged(lent(other, entry.verb))
    yield {"covered by another verb's entry": [covered_share(swapped, swapped.lines).covered]}
    label_of = dict(zip((line.id for line in trial.lines), truth, strict=True))
    for number, count in sorted(Counter(truth).items()):
        if count >= LARGE and names_pattern(number):
            kept = tuple(pattern for pattern in entry.patterns if pattern.number != number)
            sample = trial.judged(replace(entry, patterns=kept))
            yield _estimate("one removed", sample, truth, [UNCLASSIFIED, number])
            shares = [
                np.mean([label_of[own] == number for own in gap.ids])
                for gap in find_gaps(sample)[:FIRST_GAPS]
            ]
            yield {"removed pattern is half of a first gap": [max(shares, default=0) >= 1 / 2]}


def _drafts(trial: Trial) -> Figures:
    verb, truth = trial.entry.verb, trial.truth
    sample, rows = trial.judged(cpa.Entry(verb, ())), np.flatnonzero(truth != NOT_A_VERB)
    drafts = find_gaps(sample)[:MOST_DRAFTS]
    texts = [PatternText(str(n), own.text, own.implicature) for n, own in enumerate(drafts, 1)]
    said = np.array([item.label for item in trial.judged(build_entry(verb, texts)).lines])
    ids = np.array([line.id for line in trial.lines])
    groupings = {
        "groups": [np.flatnonzero(np.isin(ids, draft.ids)) for draft in drafts],
        "drafts read back": [np.flatnonzero(said == label) for label in set(said)],
        "one heap": [rows],
    }
    return {f"B-cubed, {name}": [b_cubed(own, truth, rows)] for name, own in groupings.items()}


def _show(columns: Mapping[str, Sequence[Figures]]) -> None:
    table: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for column, found in columns.items():
        for name, values in (item for figures in found for item in figures.items()):
            table[name][column].extend(values)
    for name, row in table.items():
        cells = (f"{c} {100 * np.mean(own):.1f} (n={len(own)})" for c, own in row.items() if own)
        print(f"{name}:", "; ".join(cells), flush=True)


def _by_half(found: Sequence[Sequence[Figures]]) -> None:
    """The design was chosen on the first verb of each pair, in alphabetical order."""
    parts = {"all": found, "the rest": found[1::2]}
    _show({name: [own for verb in verbs for own in verb] for name, verbs in parts.items()})


def _left_out_verbs(data: Path, encoder: cpa.Encoder | None) -> None:
    trials = left_out(data, encoder)
    _by_half(
        [
            [*_coverage(trial.after(SEEN_BY_WRITER), trials[at - 1].entry), _drafts(trial)]
            for at, trial in enumerate(trials)
        ]
    )


def verbs(data: Path) -> None:
    _left_out_verbs(data, cpa.Encoder())


def form_only(data: Path) -> None:
    _left_out_verbs(data, None)


def entries(data: Path) -> None:
    """The shipped weights, on three verbs that they were not fitted on."""
    columns = {}
    for verb in ENTRY_VERBS:
        inputs = inputs_for(data, verb)
        whole = Trial(
            cpa.read_entry(inputs.entry), list(cpa.read_lines(inputs.lines)), cpa.Encoder()
        )
        trial = whole.after(DEVELOPMENT_LINES if verb == "throw" else 0)
        sample = trial.judged()
        columns[verb] = [
            _lines(trial, sample),
            _estimate("whole", sample, trial.truth, [UNCLASSIFIED]),
            _drafts(trial),
        ]
    _show(columns)


def semcor(data: Path) -> None:
    """Groups against people's WordNet senses, for the verbs that the sense space never saw."""
    with gzip.open(data / "semcor/semcor.jsonl.gz", "rt", encoding="utf-8") as file:
        uses = [(r["text"], *sense) for r in map(json.loads, file) for sense in r["senses"]]
    found = []
    for verb in held_out(key for *_, key in uses):
        own = [use for use in uses if "%2" in use[-1] and verb_of(use[-1]) == verb]
        lines = [
            cpa.Line(text, start, start + len(text[start:end].split()[0]), label=key, id=str(at))
            for at, (text, start, end, key) in enumerate(own)
        ]
        sample = Trial(cpa.Entry(verb, ()), lines, cpa.Encoder()).judged()
        truth, rows = np.array([line.label for line in lines]), np.arange(len(lines))
        groups = groups_of(sample, sample.uses)[:MOST_DRAFTS]
        found.append(
            {"groups": [b_cubed(groups, truth, rows)], "one heap": [b_cubed([rows], truth, rows)]}
        )
    _show({"B-cubed": found})


def speed(data: Path) -> None:
    """Lines of `say` that are parsed and encoded already. The fast parser only shortens the setting up."""
    with tempfile.TemporaryDirectory() as scratch:
        lines, entry = Path(scratch) / "lines.tsv", Path(scratch) / "entry.tsv"
        text = (data / "verbs/entries/say.tsv").read_text(encoding="utf-8")
        inputs = "--lines", lines, "--parser", "en_core_web_md", "--workspace", scratch
        for size in (1_000, 10_000):
            drawing = "concordance", "say", data / "corpus", "--sample", size, "--force"
            cost_of("-m", "cpa", *drawing, "-o", lines)
            entry.write_text(text, encoding="utf-8")
            cost_of("-m", "cpa", "coverage", "say", *inputs, "--entry", entry)
            edited = text + f"99\t[[Human]] say {{grace}}\tprays before meal {time.time_ns()}\n"
            entry.write_text(edited, encoding="utf-8")
            after = cost_of("-m", "cpa", "coverage", "say", *inputs, "--entry", entry)
            print(f"{size} lines, coverage after an edit: {after}")
            print(
                f"{size} lines, suggest: {cost_of('-m', 'cpa', 'suggest', 'say', *inputs)}",
                flush=True,
            )


if __name__ == "__main__":
    run_parts(__doc__, {part.__name__: part for part in (verbs, form_only, entries, semcor, speed)})
