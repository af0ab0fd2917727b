"""What a language model's answers add to the matcher, by the route through files.

    python benchmarks/asking.py DATA prompts PROMPTS    writes the prompts into the folder PROMPTS
    python benchmarks/asking.py DATA score REPLIES      reads the replies in the folder REPLIES

Between the two, give each prompt to a chat that has seen no label, and save its reply under the
prompt's own file name. Both steps work in a temporary workspace that has no labels.

The labels of these verbs are model-made too, which favours a model. The matcher's weights were
fitted on them, which favours the matcher.
"""

from __future__ import annotations

import argparse
import shutil
from pathlib import Path
from statistics import fmean

from common import scratch

import cpa
from cpa.asking.questions import Questionnaire
from cpa.commands.matchers import match_concordance
from cpa.corpus.labels import names_pattern, pattern_of
from cpa.io.tables.writing import write_table
from cpa.workspace.reading import read

# Every fourth in the alphabet, with `pour` for `plug`, which has only a few test lines.
VERBS = ("access", "crush", "forge", "pour", "smell", "trouble")
DEVELOPMENT_LINES = 100  # the entries were written from them
SHARES = (0.1, 0.2, 0.3, 0.4, 0.5)


def test_lines(data: Path, verb: str) -> list[cpa.Line]:
    """The verb's labelled lines that played no part in writing its entry."""
    return list(cpa.read_lines(data / f"verbs/concordances/{verb}.tsv"))[DEVELOPMENT_LINES:]


def unlabelled_workspace(data: Path) -> cpa.Inputs:
    """A workspace with the entries, and with nothing of the test lines but their ids and words."""
    root = scratch()
    cpa.init(root)
    for verb in VERBS:
        shutil.copyfile(data / f"verbs/entries/{verb}.tsv", root / f"entries/{verb}.tsv")
        rows = [(line.id, line.left, line.node, line.right) for line in test_lines(data, verb)]
        write_table(root / f"concordances/{verb}.tsv", ["id", "left", "node", "right"], rows)
    return cpa.Inputs(root)


def write_prompts(data: Path, folder: Path) -> None:
    """Write the prompts for the largest share, which has the lines of all the smaller ones."""
    inputs = unlabelled_workspace(data)
    for verb in VERBS:
        summary = cpa.ask(verb, inputs, prompts=folder, share=max(SHARES))
        print(f"{verb}: {summary.asked} lines, {summary.words:,} words", flush=True)


def score(data: Path, folder: Path) -> None:
    """Print each verb's agreement with its labels, with no answers and with those of each share."""
    inputs = unlabelled_workspace(data)
    print("\t".join(["verb", "0", *map(str, SHARES), "checks", "passed", "rejected", "unanswered"]))
    table = []
    for verb in VERBS:
        replies = sorted(folder.glob(f"{verb}-*"))
        if not replies:
            raise SystemExit(f"{folder} has no reply such as {verb}-001.txt.")
        summary = cpa.ask(verb, inputs, answers=replies, share=max(SHARES))
        table.append(agreement_by_share(data, verb, inputs))
        trial = summary.trial
        notes = [
            f"{trial.agreed}/{trial.lines}",
            trial.passed,
            len(summary.rejected),
            summary.remaining,
        ]
        print(verb, *(f"{100 * value:.1f}" for value in table[-1]), *notes, sep="\t", flush=True)
    print("mean", *(f"{100 * fmean(column):.1f}" for column in zip(*table, strict=True)), sep="\t")


def agreement_by_share(data: Path, verb: str, inputs: cpa.Inputs) -> list[float]:
    """Of the lines labelled with a pattern, the share that count as that pattern; first unaided.

    A model that failed its checks changes nothing, as in the product.
    """
    snapshot = read(verb, inputs)
    sample = match_concordance(snapshot, snapshot.required_entry(), cpa.Encoder().name)
    truth = {line.id: pattern_of(line.label) for line in test_lines(data, verb)}
    scored = [matched for matched in sample.lines if names_pattern(truth[matched.line.id])]
    questionnaire = Questionnaire(sample)
    agreements = []
    for questions in ([], *map(questionnaire.choose, SHARES)):
        asked = {question.matched.line.key for question in questions}
        right = [
            (matched.label if matched.line.key in asked else matched.match.label)
            == truth[matched.line.id]
            for matched in scored
        ]
        agreements.append(fmean(right))
    return agreements


if __name__ == "__main__":
    steps = {"prompts": write_prompts, "score": score}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("data", type=Path, help="the data, or a folder that holds it as `data`")
    parser.add_argument("step", choices=steps)
    parser.add_argument("folder", type=Path, help="of the prompts, or of the replies")
    arguments = parser.parse_args()
    inner = arguments.data / "data"
    steps[arguments.step](inner if inner.is_dir() else arguments.data, arguments.folder)
