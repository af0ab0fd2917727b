"""Publishing, examples, tagging and sampling, on the workspace in `data/verbs`."""

from __future__ import annotations

import csv
import gzip
import json
import random
import shutil
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import fmean

import jsonschema
from common import cost_of, run_parts

import cpa
from cpa.commands.matchers import match_concordance
from cpa.commands.verb_lists import listed_verbs
from cpa.corpus.labels import NOT_A_VERB, pattern_of
from cpa.good_examples.readability import is_fragment
from cpa.good_examples.selection import EXAMPLES_PER_PATTERN, published_examples
from cpa.matched_sample import MatchedLine, MatchedSample
from cpa.workspace.snapshot import read

SEEN = ("access", "breathe", "claim", "cool", "crush")  # while the ranking was written
ENTRY_LINES, TAGGED_LINES = 100, 25  # of each verb
RUNNING_LINES, SAMPLED_VERBS, SINGLE_RUNS, SAMPLE = 400, 200, 5, 250


@contextmanager
def copied(data: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        for path in (data / "verbs").glob("*/*.tsv"):
            (own := Path(folder, path.parent.name)).mkdir(exist_ok=True)
            shutil.copyfile(path, own / path.name)
        yield Path(folder)


def publishing(data: Path) -> None:
    with copied(data) as root:
        for name in ("site", "all.docx", "all.json"):
            print(name, cost_of("-m", "cpa", "publish", "--workspace", root, "-o", root / name))
        schema = json.loads((data.parent / "schemas/dmlex.schema.json").read_bytes())
        jsonschema.validate(json.loads((root / "all.json").read_bytes()), schema)
        print("The JSON is valid DMLex.")


def examples(data: Path) -> None:
    """The ranking against norms drawn at random; and what it chooses when it sees no label."""
    chosen, chance, patterns, shown = defaultdict(list), random.Random(0), 0, 0
    right = Counter[str]()
    with copied(data) as root:
        for verb in sorted({path.stem for path in root.glob("entries/*")} - set(SEEN)):
            snapshot = read(verb, cpa.Inputs(root))
            sample = match_concordance(snapshot, snapshot.required_entry(), cpa.Encoder().name)
            later = sample.lines[ENTRY_LINES:]
            blind = MatchedSample.of(
                sample.matcher,
                [replace(x.line, label="") for x in later],
                [x.prepared for x in later],
            )
            truth = {item.line.id: item.line.label for item in later}
            for number in sample.matcher.entry.numbers:
                best = published_examples(sample, sample.by_label[number])
                norms = [item for item in sample.lines if item.line.label == number]
                chosen["ranked"] += best
                chosen["random"] += chance.sample(norms, min(EXAMPLES_PER_PATTERN, len(norms)))
                guessed = published_examples(blind, blind.by_label[number])
                patterns, shown = patterns + 1, shown + bool(guessed)
                for label in (truth[item.line.id] for item in guessed):
                    right.update(all=1, pattern=pattern_of(label) == number, norm=label == number)
    for name, items in chosen.items():
        print(name, _described(items))
    print(
        f"With no labels: {right['all']} examples for {shown} of {patterns} patterns; "
        f"{right['pattern'] / right['all']:.1%} have the pattern, {right['norm'] / right['all']:.1%} as norms."
    )


def _described(items: Sequence[MatchedLine]) -> str:
    phrases = [own.fit.phrase for item in items for own in item.fit.slots if own.fit.phrase]
    return (
        f"{len(items)} examples, {fmean(len(item.line.text.split()) for item in items):.1f} words, "
        f"{fmean(not is_fragment(item.clause) for item in items):.1%} whole, "
        f"{fmean(phrase.tag.startswith('NN') for phrase in phrases):.1%} of fillers nouns"
    )


def tagging(data: Path) -> None:
    """`tag` on the bare sentences against `predict`, with models trained on the entries' lines."""
    with copied(data) as root:
        (root / "later").mkdir()
        for path in root.glob("concordances/*"):
            header, *rows = path.read_text(encoding="utf-8").splitlines(keepends=True)
            later = rows[ENTRY_LINES : ENTRY_LINES + TAGGED_LINES]
            path.write_text("".join([header, *rows[:ENTRY_LINES]]), encoding="utf-8")
            (root / "later" / path.name).write_text("".join([header, *later]), encoding="utf-8")
        print("entries", _against_predict(root), flush=True)
        cpa.train_workspace(cpa.Inputs(root))
        print("models", _against_predict(root), flush=True)
        with gzip.open(data / "corpus/slate.txt.gz", "rt", encoding="utf-8") as corpus:
            (root / "text.txt").write_text(text := "".join(islice(corpus, RUNNING_LINES)), "utf-8")
        started = time.process_time()
        done = cpa.tag([root / "text.txt"], root / "tags.tsv", root, workers=cpa.Workers(1))
        print(
            f"{len(text.split()):,} words, {done.parsed} of {done.sentences} sentences parsed, "
            f"{done.uses} uses: {len(text.split()) / (time.process_time() - started):,.0f} words a CPU second"
        )


def _against_predict(root: Path) -> str:
    tagger, counts = cpa.Tagger(root), Counter[str]()
    for verb in tagger.verbs:
        path, output = root / "later" / f"{verb}.tsv", root / "predicted.tsv"
        cpa.predict(verb, path, output, cpa.Inputs(root))
        with output.open(encoding="utf-8", newline="") as file:
            predicted = [row["predicted"] for row in csv.DictReader(file, dialect="excel-tab")]
        lines = list(cpa.read_lines(path))
        for line, tags, guess in zip(
            lines, tagger.pipe(x.text for x in lines), predicted, strict=True
        ):
            own = (tag.pattern for tag in tags if (tag.verb, tag.start) == (verb, line.start))
            tagged, truth = next(own, NOT_A_VERB), pattern_of(line.label)
            counts.update(
                lines=1, predict=guess == truth, tag=tagged == truth, same=tagged == guess
            )
    lines = counts.pop("lines")
    return f"{lines} lines: " + ", ".join(f"{k} {n / lines:.1%}" for k, n in counts.items())


def sampling(data: Path) -> None:
    """One run for many verbs, against the mean of single runs for verbs spread over the list."""
    verbs = listed_verbs(str(data / "levin/classes.tsv"))[:SAMPLED_VERBS]
    with tempfile.TemporaryDirectory() as folder:

        def draw(names: str, output: str):
            options = "--sample", SAMPLE, "--jobs", 1, "-o", Path(folder, output)
            return cost_of(
                "-m", "cpa", "concordance", names, data / "corpus/slate.txt.gz", *options
            )

        together, spread = draw(",".join(verbs), "all"), verbs[:: len(verbs) // SINGLE_RUNS]
        alone = fmean(draw(verb, f"{verb}.tsv").cpu for verb in spread)
        for name in (f"{verb}.tsv" for verb in spread):
            assert Path(folder, name).read_bytes() == Path(folder, "all", name).read_bytes()
    print(f"{len(verbs)} verbs: {together}; one verb: {alone:.2f} s CPU")
    print(f"That is {together.cpu / (alone * len(verbs)):.1%} of {len(verbs)} runs.")


if __name__ == "__main__":
    run_parts(__doc__, {own.__name__: own for own in (publishing, examples, tagging, sampling)})
