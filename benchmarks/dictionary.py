"""Publishing, examples, tagging and sampling, on the workspace in `data/verbs`."""

from __future__ import annotations

import csv
import gzip
import json
import random
import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import fmean

from common import SLATE, Cost, command_cost, copy_rows, run_parts

import cpa
from cpa.commands.matchers import match_concordance
from cpa.commands.verb_lists import listed_verbs
from cpa.corpus.labels import NOT_A_VERB, pattern_of
from cpa.good_examples.readability import is_fragment
from cpa.good_examples.selection import EXAMPLES_PER_PATTERN, published_examples
from cpa.matched_sample import MatchedLine, MatchedSample
from cpa.workspace.reading import read

DEVELOPMENT_VERBS = ("access", "breathe", "claim", "cool", "crush")  # for the ranking of examples
ENTRY_LINES = 100  # the first lines of each verb, from which its entry was written
TAGGED_LINES = 25  # those that follow them
RUNNING_LINES = 400  # of Slate, for the speed of tagging
SAMPLED_VERBS = 200
SINGLE_RUNS = 5  # so many of those verbs are also sampled alone
SAMPLE_LINES = 250


@contextmanager
def copied_workspace(data: Path) -> Iterator[Path]:
    """A temporary workspace with the entries and concordances of `data/verbs`."""
    with tempfile.TemporaryDirectory() as workspace:
        for path in (data / "verbs").glob("*/*.tsv"):
            folder = Path(workspace, path.parent.name)
            folder.mkdir(exist_ok=True)
            shutil.copyfile(path, folder / path.name)
        yield Path(workspace)


def publishing(data: Path) -> None:
    """The cost of each form of the dictionary, and whether the JSON is valid DMLex."""
    import jsonschema  # only this part needs the `dev` extra

    with copied_workspace(data) as workspace:
        for name in ("site", "all.docx", "all.json", "all.xml"):
            print(name, command_cost("publish", "--workspace", workspace, "-o", workspace / name))
        schema = json.loads((data.parent / "schemas/dmlex.schema.json").read_bytes())
        jsonschema.validate(json.loads((workspace / "all.json").read_bytes()), schema)
        print("The JSON is valid DMLex.")


def examples(data: Path) -> None:
    """The ranking against norms drawn at random; and what it chooses when it sees no label."""
    draw = random.Random(0)
    ranked = []
    at_random = []
    unlabelled_choices: list[tuple[str, list[str]]] = []
    for sample in _unseen_verbs(data):
        for number in sample.matcher.entry.numbers:
            ranked += published_examples(sample, sample.by_label[number])
            norms = [matched for matched in sample.lines if matched.line.label == number]
            at_random += draw.sample(norms, min(EXAMPLES_PER_PATTERN, len(norms)))
        unlabelled_choices += _choices_without_labels(sample).items()
    print("ranked", _describe_examples(ranked))
    print("random", _describe_examples(at_random))
    print("With no labels:", _describe_choices(unlabelled_choices))


def _unseen_verbs(data: Path) -> Iterator[MatchedSample]:
    """The matched lines of each verb that the ranking was not designed on."""
    with copied_workspace(data) as workspace:
        verbs = {path.stem for path in workspace.glob("entries/*")}
        for verb in sorted(verbs - set(DEVELOPMENT_VERBS)):
            snapshot = read(verb, cpa.Inputs(workspace))
            yield match_concordance(snapshot, snapshot.required_entry(), cpa.Encoder().name)


def _choices_without_labels(sample: MatchedSample) -> dict[str, list[str]]:
    """For each pattern, the hidden labels of the examples chosen among the lines after the entry's."""
    later = sample.lines[ENTRY_LINES:]
    unlabelled = MatchedSample.of(
        sample.matcher,
        [replace(matched.line, label="") for matched in later],
        [matched.prepared for matched in later],
    )
    hidden_labels = {}
    for number in sample.matcher.entry.numbers:
        chosen = published_examples(unlabelled, unlabelled.by_label[number])
        hidden_labels[number] = [later[example.row].line.label for example in chosen]
    return hidden_labels


def _describe_examples(chosen: Sequence[MatchedLine]) -> str:
    fillers = []
    for example in chosen:
        if example.fit:
            fillers += [slot.fit.phrase for slot in example.fit.slots if slot.fit.phrase]
    words = fmean(len(example.line.text.split()) for example in chosen)
    whole = fmean(not is_fragment(example.clause) for example in chosen)
    nouns = fmean(filler.tag.startswith("NN") for filler in fillers)
    return f"{len(chosen)} examples, {words:.1f} words, {whole:.1%} whole, {nouns:.1%} of fillers nouns"


def _describe_choices(choices: Sequence[tuple[str, list[str]]]) -> str:
    """How often an example has the pattern that it was chosen for, by its hidden label."""
    has_pattern = []
    is_norm = []
    for number, labels in choices:
        has_pattern += [pattern_of(label) == number for label in labels]
        is_norm += [label == number for label in labels]
    illustrated = sum(1 for _, labels in choices if labels)
    return (
        f"{len(has_pattern)} examples for {illustrated} of {len(choices)} patterns; "
        f"{fmean(has_pattern):.1%} have the pattern, {fmean(is_norm):.1%} as norms."
    )


def tagging(data: Path) -> None:
    """`tag` on the bare sentences against `predict`, with models trained on the entries' lines."""
    with copied_workspace(data) as workspace:
        later = workspace / "later"
        later.mkdir()
        for path in workspace.glob("concordances/*"):
            copy_rows(path, later / path.name, ENTRY_LINES, ENTRY_LINES + TAGGED_LINES)
            copy_rows(path, path, 0, ENTRY_LINES)
        print("entries", _tag_against_predict(workspace, later), flush=True)
        cpa.train_workspace(cpa.Inputs(workspace))
        print("models", _tag_against_predict(workspace, later), flush=True)
        print(_tagging_speed(data, workspace))


def _tag_against_predict(workspace: Path, later: Path) -> str:
    """How often each is right on the lines in the folder `later`, and how often they agree."""
    tagger = cpa.Tagger(workspace)
    predict_is_right = []
    tag_is_right = []
    are_same = []
    for verb in tagger.verbs:
        path = later / f"{verb}.tsv"
        lines = list(cpa.read_lines(path))
        predictions = _predicted_patterns(verb, path, workspace)
        tags_by_line = tagger.pipe(line.text for line in lines)
        for line, tags, predicted in zip(lines, tags_by_line, predictions, strict=True):
            tagged = _tagged_pattern(verb, line, tags)
            predict_is_right.append(predicted == pattern_of(line.label))
            tag_is_right.append(tagged == pattern_of(line.label))
            are_same.append(tagged == predicted)
    return (
        f"{len(are_same)} lines: predict {fmean(predict_is_right):.1%}, "
        f"tag {fmean(tag_is_right):.1%}, same {fmean(are_same):.1%}"
    )


def _predicted_patterns(verb: str, path: Path, workspace: Path) -> list[str]:
    output = workspace / "predicted.tsv"
    cpa.predict(verb, path, output, cpa.Inputs(workspace))
    with output.open(encoding="utf-8", newline="") as file:
        return [row["predicted"] for row in csv.DictReader(file, dialect="excel-tab")]


def _tagged_pattern(verb: str, line: cpa.Line, tags: Sequence[cpa.Tag]) -> str:
    """The pattern of the tag on a line's target. A target with no tag counts as `x`."""
    for tag in tags:
        if tag.verb == verb and tag.start == line.start:
            return tag.pattern
    return NOT_A_VERB


def _tagging_speed(data: Path, workspace: Path) -> str:
    with gzip.open(data / SLATE, "rt", encoding="utf-8") as corpus:
        text = "".join(islice(corpus, RUNNING_LINES))
    path = workspace / "text.txt"
    path.write_text(text, encoding="utf-8")
    started = time.process_time()
    summary = cpa.tag([path], workspace / "tags.tsv", workspace, workers=cpa.Workers(1))
    seconds = time.process_time() - started
    words = len(text.split())
    return (
        f"{words:,} words, {summary.parsed} of {summary.sentences} sentences parsed, "
        f"{summary.uses} uses: {words / seconds:,.0f} words a CPU second"
    )


def sampling(data: Path) -> None:
    """One run for many verbs, against the mean of single runs for verbs spread over the list."""
    verbs = listed_verbs(str(data / "levin/classes.tsv"))[:SAMPLED_VERBS]
    with tempfile.TemporaryDirectory() as scratch:
        all_samples = Path(scratch, "all")
        together = _sampling_cost(data, ",".join(verbs), all_samples)
        single_costs = []
        for verb in verbs[:: len(verbs) // SINGLE_RUNS]:
            sample = Path(scratch, f"{verb}.tsv")
            single_costs.append(_sampling_cost(data, verb, sample))
            assert sample.read_bytes() == (all_samples / sample.name).read_bytes()
    alone = fmean(cost.cpu for cost in single_costs)
    print(f"{len(verbs)} verbs: {together}; one verb: {alone:.2f} s CPU")
    print(f"That is {together.cpu / (alone * len(verbs)):.1%} of {len(verbs)} runs.")


def _sampling_cost(data: Path, verbs: str, output: Path) -> Cost:
    options = "--sample", SAMPLE_LINES, "--jobs", 1, "-o", output
    return command_cost("concordance", verbs, data / SLATE, *options)


if __name__ == "__main__":
    parts = publishing, examples, tagging, sampling
    run_parts(__doc__, {part.__name__: part for part in parts})
