"""Held-out accuracy of the pattern classifiers."""

from __future__ import annotations

import shutil
import tempfile
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from common import DEVELOPMENT_LINES, ENTRY_VERBS, inputs_for, run_parts

import cpa
from cpa.classifiers.context.classifier import BLOCK_WEIGHTS
from cpa.classifiers.evaluation import Examples, cross_validate
from cpa.classifiers.paper.comparison import T1_AND_T2
from cpa.cli.console import print_report
from cpa.commands.training_inputs import read_training_data
from cpa.corpus.labels import pattern_of
from cpa.reports.train_comparison import comparison_report
from cpa.workspace.reading import read

VERB_WEIGHTS = {  # table 2 of the paper: each verb's share of the BNC's uses of its 30, in percent
    "access": 0.29, "breathe": 0.60, "claim": 7.85, "cool": 0.36, "crush": 0.27, "deny": 3.02,
    "enlarge": 0.33, "enlist": 0.22, "forge": 0.32, "furnish": 0.25, "hail": 0.49, "part": 0.24,
    "plug": 0.22, "pour": 0.57, "say": 59.3, "smash": 0.33, "smell": 0.26, "steer": 0.27,
    "swell": 0.25, "tell": 13.5, "trouble": 0.24, "wake": 0.57, "yield": 0.93,
}  # fmt: skip
FREQUENCY_GROUPS = {"claim": "A", "say": "A", "tell": "A", "deny": "B", "yield": "B"}  # or else C
DEVELOPMENT_SENSES = ("allow", "believe", "come", "find")
FEW_LINES = (5, 10, 25, 50, 100, 300)
DRAWS = 20  # of that many lines at random
VECTOR_BLOCKS = ("target", "sentence", "object", "satellite")  # those that the encoder fills


def paper(data: Path) -> None:
    """The paper's five models, on verbs that played no part in the universal sets."""
    for verb in ENTRY_VERBS:
        (comparison,) = cpa.compare([verb], inputs_for(data, verb)).verbs
        scores = [f"{model} {accuracy:.1%};" for model, accuracy in comparison.accuracy.items()]
        print(verb, *scores, flush=True)


def tables(data: Path) -> None:
    """The paper's tables. Each verb has the shipped universal sets, less its own part in them."""
    verbs = sorted(path.stem for path in (data / "verbs/entries").glob("*.tsv"))
    with tempfile.TemporaryDirectory() as scratch:
        workspace = Path(scratch, "verbs")
        shutil.copytree(data / "verbs", workspace, copy_function=shutil.copyfile)
        weights = Path(scratch, "weights.tsv")
        rows = [
            f"{verb}\t{VERB_WEIGHTS[verb]}\t{FREQUENCY_GROUPS.get(verb, 'C')}\n" for verb in verbs
        ]
        weights.write_text("verb\tweight\tgroup\n" + "".join(rows))
        comparison = cpa.compare(verbs, cpa.Inputs(workspace), weights=weights)
    print_report(comparison_report(comparison))
    _print_means("all", comparison.verbs)
    _print_means("not used to choose rules", comparison.verbs[1::2])


def _print_means(heading: str, verbs: Sequence[cpa.VerbComparison]) -> None:
    """Print each model's mean accuracy and mean number of features."""
    accuracies = []
    for model in verbs[0].accuracy:
        accuracies.append(f"{model} {np.mean([verb.accuracy[model] for verb in verbs]):.1%};")
    sizes = []
    for model in verbs[0].sizes:
        sizes.append(f"{model} {np.mean([verb.sizes[model] for verb in verbs]):.0f};")
    shrunk = sum(verb.sizes["T3"] < verb.sizes[T1_AND_T2] for verb in verbs)
    print(heading, *accuracies)
    print("features:", *sizes)
    print(f"T3 shrinks for {shrunk} of {len(verbs)}")


def exact(data: Path) -> None:
    """T3 with every candidate scored at every step."""
    for verb in ("throw", "abandon"):
        _train_and_print(data, verb, cpa.TrainingOptions(model="T3", exact=True))


def context(data: Path) -> None:
    """The default model, on the verbs with entries and on those with senses."""
    for verb in ENTRY_VERBS:
        _train_and_print(data, verb, cpa.TrainingOptions())
    all_senses = []
    unseen_senses = []
    for path in sorted(data.glob("senses/*.tsv")):
        accuracy = _train_and_print(data, path.stem, cpa.TrainingOptions())
        all_senses.append(accuracy)
        if path.stem not in DEVELOPMENT_SENSES:
            unseen_senses.append(accuracy)
    print(
        f"senses: {np.mean(all_senses):.1%}; not used in development {np.mean(unseen_senses):.1%}"
    )


def _train_and_print(data: Path, verb: str, options: cpa.TrainingOptions) -> float:
    """Train a model, print its scores, and return its accuracy in nested cross-validation."""
    started = time.perf_counter()
    result = cpa.train(verb, inputs_for(data, verb), options, save=False)
    seconds = time.perf_counter() - started

    figures = [f"{result.accuracy:.1%}"]
    if verb == "throw":
        later = result.trained.examples[DEVELOPMENT_LINES:]
        right = [example["held_out"] == pattern_of(example["label"]) for example in later]
        figures.append(f"after line {DEVELOPMENT_LINES} {np.mean(right):.1%}")
    if result.selection_accuracy:
        figures.append(f"paper-style {result.selection_accuracy:.1%}")
    figures += [
        f"baseline {result.baseline:.1%}",
        f"calibration error {result.calibration_error:.3f}",
        f"accepted {result.acceptance.share:.1%}",
        f"{seconds:.0f} s",
    ]
    print(f"{verb}, {options.model}: {', '.join(figures)}", flush=True)
    return result.accuracy


def few_labels(data: Path) -> None:
    """The default model, trained on a few of throw's development lines and tested on the rest."""
    examples = _examples_of(data, "throw")
    test = examples.take(range(DEVELOPMENT_LINES, len(examples)))

    def accuracy_from(rows: Sequence[int] | np.ndarray) -> float:
        classifier = examples.take(rows).fit(cpa.ContextClassifier())
        return np.mean(classifier.predict(test.descriptions) == test.labels)

    matched = [description.matcher_label for description in test.descriptions]
    print(f"the matcher alone: {np.mean(np.array(matched) == test.labels):.1%}")
    for size in FEW_LINES:
        from_first = accuracy_from(range(size))
        from_random = []
        for seed in range(DRAWS):
            shuffled = np.random.default_rng(seed).permutation(DEVELOPMENT_LINES)
            from_random.append(accuracy_from(shuffled[:size]))
        print(f"{size} lines: the first {from_first:.1%}, random {np.mean(from_random):.1%}")


def ablation(data: Path) -> None:
    """The default model with some of its blocks left out, on each of `ENTRY_VERBS`."""
    variants = {
        "target alone": ["target"],
        "no encoder": [block for block in BLOCK_WEIGHTS if block not in VECTOR_BLOCKS],
    }
    for left_out in BLOCK_WEIGHTS:
        variants[f"without {left_out}"] = [block for block in BLOCK_WEIGHTS if block != left_out]

    examples_by_verb = [_examples_of(data, verb) for verb in ENTRY_VERBS]
    for name, blocks in variants.items():
        new_classifier = partial(cpa.ContextClassifier, blocks)
        results = [cross_validate(examples, new_classifier) for examples in examples_by_verb]
        print(name, *(f"{result.right.mean():.1%}" for result in results), flush=True)


def _examples_of(data: Path, verb: str) -> Examples:
    """A verb's lines, as the default model is given them."""
    snapshot = read(verb, inputs_for(data, verb))
    return read_training_data(snapshot, cpa.TrainingOptions()).examples


if __name__ == "__main__":
    parts = paper, tables, exact, context, few_labels, ablation
    run_parts(__doc__, {part.__name__: part for part in parts})
