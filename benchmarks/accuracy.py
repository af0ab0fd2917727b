"""Held-out accuracy of the pattern classifiers."""

from __future__ import annotations

import shutil
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from common import DEVELOPMENT_LINES, ENTRY_VERBS, inputs_for, run_parts

import cpa
from cpa.classifiers.context.classifier import BLOCK_WEIGHTS
from cpa.classifiers.evaluation import cross_validate
from cpa.classifiers.paper.comparison import T1_AND_T2
from cpa.cli.console import print_report
from cpa.commands.training_inputs import read_training_data
from cpa.corpus.labels import pattern_of
from cpa.reports.train_comparison import comparison_report
from cpa.workspace.snapshot import read

WEIGHTS = {  # table 2 of the paper: each verb's share of the BNC's uses of its 30, in percent
    "access": 0.29, "breathe": 0.60, "claim": 7.85, "cool": 0.36, "crush": 0.27, "deny": 3.02,
    "enlarge": 0.33, "enlist": 0.22, "forge": 0.32, "furnish": 0.25, "hail": 0.49, "part": 0.24,
    "plug": 0.22, "pour": 0.57, "say": 59.3, "smash": 0.33, "smell": 0.26, "steer": 0.27,
    "swell": 0.25, "tell": 13.5, "trouble": 0.24, "wake": 0.57, "yield": 0.93,
}  # fmt: skip
GROUPS = {"claim": "A", "say": "A", "tell": "A", "deny": "B", "yield": "B"}
DEVELOPMENT_SENSES = ("allow", "believe", "come", "find")


def report(data: Path, verb: str, **options: object) -> float:
    started = time.perf_counter()
    result = cpa.train(verb, inputs_for(data, verb), cpa.TrainingOptions(**options), save=False)
    right = [e["held_out"] == pattern_of(e["label"]) for e in result.trained.examples]
    print(
        f"{verb} {options}: {result.accuracy:.1%}",
        f"(lines 301-800 {np.mean(right[DEVELOPMENT_LINES:]):.1%})" if verb == "throw" else "",
        f"paper-style {result.selection_accuracy:.1%}" if result.selection_accuracy else "",
        f"baseline {result.baseline:.1%}, calibration error {result.calibration_error:.3f},",
        f"accepted {result.acceptance.share:.1%}, {time.perf_counter() - started:.0f} s",
        flush=True,
    )
    return result.accuracy


def paper(data: Path) -> None:
    for verb in ENTRY_VERBS:
        (found,) = cpa.compare([verb], inputs_for(data, verb)).verbs
        print(verb, *(f"{model} {own:.1%};" for model, own in found.accuracy.items()), flush=True)


def tables(data: Path) -> None:
    """The paper's tables. Each verb has the shipped universal sets, less its own part in them."""
    verbs = sorted(path.stem for path in (data / "verbs/entries").glob("*.tsv"))
    with tempfile.TemporaryDirectory() as scratch:
        workspace = shutil.copytree(
            data / "verbs", Path(scratch, "verbs"), copy_function=shutil.copyfile
        )
        rows = (f"{verb}\t{WEIGHTS[verb]}\t{GROUPS.get(verb, 'C')}\n" for verb in verbs)
        (weights := Path(scratch, "weights.tsv")).write_text(
            "verb\tweight\tgroup\n" + "".join(rows)
        )
        found = cpa.compare(verbs, cpa.Inputs(workspace), weights=weights)
    print_report(comparison_report(found))
    for name, own in (("all", found.verbs), ("not used to choose rules", found.verbs[1::2])):
        means = {model: np.mean([v.accuracy[model] for v in own]) for model in own[0].accuracy}
        sizes = {model: np.mean([v.sizes[model] for v in own]) for model in own[0].sizes}
        print(name, *(f"{model} {mean:.1%};" for model, mean in means.items()))
        print("features:", *(f"{model} {size:.0f};" for model, size in sizes.items()))
        print(
            "T3 shrinks for", sum(v.sizes["T3"] < v.sizes[T1_AND_T2] for v in own), "of", len(own)
        )


def exact(data: Path) -> None:
    for verb in ("throw", "abandon"):
        report(data, verb, model="T3", exact=True)


def context(data: Path) -> None:
    for verb in ENTRY_VERBS:
        report(data, verb)
    senses = {path.stem: report(data, path.stem) for path in sorted(data.glob("senses/*.tsv"))}
    untouched = [score for verb, score in senses.items() if verb not in DEVELOPMENT_SENSES]
    print(
        f"senses: {np.mean(list(senses.values())):.1%}; not used in development {np.mean(untouched):.1%}"
    )


def few_labels(data: Path) -> None:
    examples = read_training_data(
        read("throw", inputs_for(data, "throw")), cpa.TrainingOptions()
    ).examples
    asked = examples.take(range(DEVELOPMENT_LINES, len(examples)))

    def accuracy(rows: object) -> float:
        classifier = examples.take(rows).fit(cpa.ContextClassifier())
        return np.mean(classifier.predict(asked.descriptions) == asked.labels)

    alone = [
        max(d.pattern_probabilities, key=d.pattern_probabilities.get) for d in asked.descriptions
    ]
    print(f"the matcher alone: {np.mean(np.array(alone) == asked.labels):.1%}")
    for size in (5, 10, 25, 50, 100, 300):
        draws = (
            np.random.default_rng(seed).permutation(DEVELOPMENT_LINES)[:size] for seed in range(20)
        )
        print(
            f"{size} lines: the first {accuracy(range(size)):.1%}, random {np.mean(list(map(accuracy, draws))):.1%}"
        )


def ablation(data: Path) -> None:
    everything, vectors = list(BLOCK_WEIGHTS), ["target", "sentence", "object", "satellite"]
    variants = {
        "target alone": ["target"],
        "no encoder": [b for b in everything if b not in vectors],
    }
    variants |= {f"without {name}": [b for b in everything if b != name] for name in everything}
    materials = [
        read_training_data(read(verb, inputs_for(data, verb)), cpa.TrainingOptions())
        for verb in ENTRY_VERBS
    ]
    for name, blocks in variants.items():
        make = partial(cpa.ContextClassifier, blocks)
        print(
            name,
            *(f"{cross_validate(m.examples, make).right.mean():.1%}" for m in materials),
            flush=True,
        )


if __name__ == "__main__":
    parts = paper, tables, exact, context, few_labels, ablation
    run_parts(__doc__, {part.__name__: part for part in parts})
