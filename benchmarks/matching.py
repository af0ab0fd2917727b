"""The matcher and coverage, with no labels. Each verb is scored by weights fitted without it."""

from __future__ import annotations

import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from common import (
    DEVELOPMENT_LINES,
    ENTRY_VERBS,
    Cost,
    command_cost,
    compare_releases,
    entry_file,
    lines_file,
    run_parts,
    scratch,
)

import cpa
from cpa.corpus.labels import NOT_A_VERB, UNCLASSIFIED, names_pattern, pattern_of
from cpa.coverage.estimate import covered_share
from cpa.matched_sample import MatchedSample
from cpa.matching.verdict import Certainty
from cpa.matching.weights import Weights
from cpa.support.defaults import FAST_PARSER

sys.path.insert(0, str(Path(__file__).parents[1] / "lexicons" / "fitting"))
from matcher_weights.contrasts import FITTING_CONTRASTS, read_contrasts
from matcher_weights.degrading import terse, with_other_verb, without_implicatures
from matcher_weights.evidence_tables import tables_for
from matcher_weights.fitting import fit_tables, slot_filling_weights, whole_tables
from matcher_weights.labelled_verbs import LEXICON, SEEN_LINES, read_contrast_verbs, read_workspace
from matcher_weights.trials import LARGE_GAP_LINES

TEST_CONTRASTS = Path(__file__).parents[1] / "tests/matching/contrasts.tsv"
TIMED_LINES = (1_000, 10_000)
DRAFTED_LINES = (250, 1_000, 10_000)
# The last rows of the entry of `say`, before an edit and after each. The time takes the place of
# NOW, which makes a text that no cache holds.
UNEDITED = "98\t[[Human]] say {grace}\tprays before a meal\n"
EDITS = {
    "a changed slot": "98\t[[Human]] say {grace | prayerNOW}\tprays before a meal\n",
    "a changed subject": "98\t[[Human = SpeakerNOW]] say {grace}\tprays before a meal\n",
    "a changed implicature": "98\t[[Human]] say {grace}\tprays before meal NOW\n",
    "an added pattern": UNEDITED + "99\t[[Human]] say {cheese}\tsmiles for photograph NOW\n",
}
Figures = Mapping[str, Sequence[float]]  # by name: the values whose mean is shown


@dataclass(frozen=True)
class BenchmarkVerb:
    """A verb's entry and lines, whose labels are hidden from the matcher."""

    entry: cpa.Entry
    lines: list[cpa.Line]
    encoder: cpa.Encoder | None
    weights: Weights | None = None  # by default, the shipped ones

    @property
    def truth(self) -> np.ndarray:
        """Each line's label, without its suffix."""
        return np.array([pattern_of(line.label) for line in self.lines])

    def matched(self, entry: cpa.Entry | None = None) -> MatchedSample:
        """The lines, matched with this verb's entry or with another."""
        matcher = cpa.Matcher(entry or self.entry, LEXICON, self.encoder, self.weights)
        prepared = matcher.prepare(cpa.Parser().clauses(self.lines))
        unlabelled = [replace(line, label="") for line in self.lines]
        return MatchedSample.of(matcher, unlabelled, prepared)

    def after(self, count: int) -> BenchmarkVerb:
        """This verb without its first lines."""
        return replace(self, lines=self.lines[count:])


def contrasts_file(data: Path) -> Path:
    """The contrasts to fit on: a file `contrasts.tsv` among the data, or else the shipped one."""
    among_data = data / "contrasts.tsv"
    return among_data if among_data.exists() else FITTING_CONTRASTS


def left_out_verbs(data: Path, encoder: cpa.Encoder | None) -> list[BenchmarkVerb]:
    """Each verb of the workspace, with weights that were fitted on all the others."""
    labelled = read_workspace(data / "verbs", encoder, cpa.Parser())
    contrast_verbs = read_contrast_verbs(contrasts_file(data), encoder, cpa.Parser())
    # The weights by which slots are first filled come from the contrasts, which have none of the verbs.
    filling_weights = slot_filling_weights(contrast_verbs)
    tables = tables_for(labelled, filling_weights)
    contrast_tables = whole_tables(contrast_verbs, filling_weights)

    left_out = []
    for position, verb in enumerate(labelled):
        weights = fit_tables(tables[:position] + tables[position + 1 :], contrast_tables)
        lines = list(cpa.read_lines(data / f"verbs/concordances/{verb.entry.verb}.tsv"))
        left_out.append(
            BenchmarkVerb(entry=verb.entry, lines=lines, encoder=encoder, weights=weights)
        )
    return left_out


def _label_figures(sample: MatchedSample, truth: np.ndarray) -> Figures:
    """How often the matcher's labels are right."""
    labels = np.array([line.label for line in sample.lines])
    is_right = labels == truth
    is_sure = np.array([line.certainty is Certainty.SURE for line in sample.lines])
    has_pattern = [names_pattern(label) for label in truth]
    return {
        "agreement": [is_right[has_pattern].mean()],
        "sure, of all lines": is_sure,
        "right, of the sure lines": is_right[is_sure],
        "x precision": is_right[labels == NOT_A_VERB],
        "x recall": is_right[truth == NOT_A_VERB],
    }


def _estimate_figures(
    kind: str, sample: MatchedSample, truth: np.ndarray, uncovered_labels: list[str]
) -> Figures:
    """How near the estimate of `covered` comes to the true share."""
    true_share = 1 - np.isin(truth[truth != NOT_A_VERB], uncovered_labels).mean()
    covered, (low, high) = covered_share(sample, sample.lines)
    return {
        f"error of covered, {kind}": [abs(covered - true_share)],
        f"signed error of covered, {kind}": [covered - true_share],
        f"interval holds, {kind}": [low <= true_share <= high],
        f"interval width, {kind}": [high - low],
    }


def _coverage_figures(verb: BenchmarkVerb, other_entry: cpa.Entry) -> Iterator[Figures]:
    """The figures for the whole entry, for another verb's, and with each large pattern removed."""
    truth = verb.truth
    sample = verb.matched()
    yield _label_figures(sample, truth)
    yield _estimate_figures("whole", sample, truth, [UNCLASSIFIED])

    for kind, degraded in (("terse", terse), ("no implicatures", without_implicatures)):
        degraded_sample = verb.matched(degraded(verb.entry))
        yield {f"agreement, {kind}": _label_figures(degraded_sample, truth)["agreement"]}
        yield _estimate_figures(kind, degraded_sample, truth, [UNCLASSIFIED])

    swapped = verb.matched(with_other_verb(other_entry, verb.entry.verb))
    yield {"covered by another verb's entry": [covered_share(swapped, swapped.lines).covered]}

    for number, count in sorted(Counter(truth).items()):
        if count >= LARGE_GAP_LINES and names_pattern(number):
            kept = tuple(pattern for pattern in verb.entry.patterns if pattern.number != number)
            reduced = verb.matched(replace(verb.entry, patterns=kept))
            yield _estimate_figures("one removed", reduced, truth, [UNCLASSIFIED, number])


def show(columns: Mapping[str, Sequence[Figures]]) -> None:
    """Print a line for each figure, with its mean in each column as a percentage."""
    table: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for column, all_figures in columns.items():
        for figures in all_figures:
            for name, values in figures.items():
                table[name][column].extend(values)
    for name, row in table.items():
        cells = [
            f"{column} {100 * np.mean(values):.1f} (n={len(values)})"
            for column, values in row.items()
            if values
        ]
        print(f"{name}:", "; ".join(cells), flush=True)


def _show_left_out_verbs(data: Path, encoder: cpa.Encoder | None) -> None:
    left_out = left_out_verbs(data, encoder)
    figures: list[Figures] = []
    for position, verb in enumerate(left_out):
        figures += _coverage_figures(verb.after(SEEN_LINES), left_out[position - 1].entry)
    show({"all": figures})


def verbs(data: Path) -> None:
    """Each verb of the workspace, with the default encoder."""
    _show_left_out_verbs(data, cpa.Encoder())


def form_only(data: Path) -> None:
    """Each verb of the workspace, with no encoder."""
    _show_left_out_verbs(data, None)


def entries(data: Path) -> None:
    """The shipped weights, on three verbs that they were not fitted on."""
    columns = {}
    for name in ENTRY_VERBS:
        lines = list(cpa.read_lines(lines_file(data, name)))
        verb = BenchmarkVerb(cpa.read_entry(entry_file(data, name)), lines, cpa.Encoder())
        if name == "throw":
            verb = verb.after(DEVELOPMENT_LINES)
        sample = verb.matched()
        columns[name] = [
            _label_figures(sample, verb.truth),
            _estimate_figures("whole", sample, verb.truth, [UNCLASSIFIED]),
        ]
    show(columns)


def contrasts(data: Path) -> None:
    """The shipped weights, on small entries that show each construct, with each line taken alone."""
    figures = []
    for entry, lines in read_contrasts(TEST_CONTRASTS):
        matcher = cpa.Matcher(entry)
        matches = matcher.match_prepared(matcher.prepare(cpa.Parser().clauses(lines)))
        for line, match in zip(lines, matches, strict=True):
            figures.append({"right label": [match.label == line.label]})
            if verdict := line.extra["verdict"]:
                figures.append({f"{verdict}s called so": [match.verdict == verdict]})
    show({"all": figures})


def _lines_of_say(data: Path, size: int) -> tuple[object, ...]:
    """The arguments for so many lines of `say`. The fast parser only shortens the setting up."""
    lines = scratch() / f"say-{size}.tsv"
    if not lines.exists():
        command_cost("concordance", "say", data / "corpus", "--sample", size, "-o", lines)
    return "say", "--lines", lines, "--parser", FAST_PARSER, "--workspace", scratch()


def _coverage_cost(data: Path, size: int, last_rows: str, python: str) -> Cost:
    entry = scratch() / "entry.tsv"
    entry_text = (data / "verbs/entries/say.tsv").read_text(encoding="utf-8")
    entry.write_text(entry_text + last_rows.replace("NOW", str(time.time_ns())), encoding="utf-8")
    return command_cost("coverage", *_lines_of_say(data, size), "--entry", entry, python=python)


def _suggesting_cost(data: Path, size: int, python: str) -> Cost:
    suggest = "suggest", *_lines_of_say(data, size)
    command_cost(*suggest, python=python)  # fills the caches
    return command_cost(*suggest, python=python)


def speed(data: Path) -> None:
    """`cpa coverage` after each kind of edit, on lines that are parsed and encoded already."""
    for size in TIMED_LINES:
        filling = partial(_coverage_cost, data, size, UNEDITED)
        compare_releases(f"{size} lines, coverage that fills the caches", filling)
        for edit, last_rows in EDITS.items():
            covering = partial(_coverage_cost, data, size, last_rows)
            compare_releases(f"{size} lines, coverage after {edit}", covering)


def suggesting(data: Path) -> None:
    """`cpa suggest` with no entry, on lines that are parsed and encoded already."""
    for size in DRAFTED_LINES:
        compare_releases(f"{size} lines, suggest", partial(_suggesting_cost, data, size))


if __name__ == "__main__":
    parts = verbs, form_only, entries, contrasts, speed, suggesting
    run_parts(__doc__, {part.__name__: part for part in parts})
