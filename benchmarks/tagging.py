"""The speed and the memory of `cpa tag`, with default settings unless a part says otherwise.

The part `peer` needs the environment that `parsing.py --help` describes, and `PEER_PYTHON`.
"""

from __future__ import annotations

import gzip
import os
import re
import shutil
import subprocess
import sys
from functools import partial
from itertools import islice
from pathlib import Path

from common import (
    SLATE,
    Cost,
    command_cost,
    compare_releases,
    copy_rows,
    cost_of,
    run_parts,
    scratch,
    verbs_by_frequency,
)
from dictionary import ENTRY_LINES, copied_workspace

import cpa
from cpa.io.downloads import fetch
from cpa.io.model_files import open_model_file, write_model_file
from cpa.semantics.words.lists import word_list
from cpa.support.defaults import ACCURATE_PARSER
from cpa.syntax.parsers.pipelines import PACKAGES, unpacked_pipeline

TEXT_LINES = (400, 6_000)  # of Slate
PEER_LINES = 3_000
STOCK_EVERY = 60  # stock spaCy parses one line in so many
VERBS = 1_000
MODEL_EVERY = 5  # one verb in so many has a model
MET_VERBS = (100, 1_000)
COPIED_VERB = "enlist"  # its entry and its model stand for those of every other verb
# Stock spaCy pads each batch to its longest text, so it is given them in the order that suits it best.
STOCK_PROGRAM = """
import sys, time, spacy, torch
torch.set_num_threads(1)
pipeline, corpus, result = sys.argv[1:]
nlp = spacy.load(pipeline)
nlp("Load the model.")
texts = sorted(open(corpus, encoding="utf-8").read().splitlines(), key=len)
started = time.process_time()
list(nlp.pipe(texts, batch_size=4))
open(result, "w").write(str(time.process_time() - started))
"""
WARM_PROGRAM = """
import resource, sys, time, cpa
workspace, every_verb, text, output = sys.argv[1:]
cpa.tag([every_verb], output, workspace, workers=cpa.Workers(1), force=True)
started, cpu_before = time.perf_counter(), time.process_time()
cpa.tag([text], output, workspace, workers=cpa.Workers(1), force=True)
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
print(time.perf_counter() - started, time.process_time() - cpu_before, peak)
"""


def speed(data: Path) -> None:
    """The command on a short and a long text, once every verb has been met in an earlier run."""
    with copied_workspace(data) as workspace:
        verbs = cpa.Tagger(workspace).verbs
        every_verb = _text_file("verbs.txt", _a_sentence_each(verbs))
        compare_releases("one sentence for each verb", partial(_tagging, every_verb, workspace))
        # The earlier release writes into the workspace, after which ours must meet the verbs again.
        _tagging(every_verb, workspace, sys.executable)
        for count in TEXT_LINES:
            lines = _slate_lines(data, count)
            text = _text_file(f"{count}.txt", lines)
            compare_releases(f"{_words(lines):,} words", partial(_tagging, text, workspace))


def loaded(data: Path) -> None:
    """`cpa.tag` on the short text, in a process that has loaded the parser and the encoders."""
    lines = _slate_lines(data, TEXT_LINES[0])
    text = _text_file("text.txt", lines)

    def second_call(python: str, is_trained: bool) -> Cost:
        with copied_workspace(data) as workspace:
            if is_trained:
                for path in workspace.glob("concordances/*"):
                    copy_rows(path, path, 0, ENTRY_LINES)
                command_cost("train", "--workspace", workspace, python=python)
            every_verb = _text_file("verbs.txt", _a_sentence_each(cpa.Tagger(workspace).verbs))
            arguments = workspace, every_verb, text, scratch() / "tags.tsv"
            command = python, "-P", "-c", WARM_PROGRAM, *arguments
            return Cost.from_text(subprocess.check_output(command, text=True))

    compare_releases(f"{_words(lines):,} words, by entries", partial(second_call, is_trained=False))
    compare_releases(f"{_words(lines):,} words, by models", partial(second_call, is_trained=True))


def peer(data: Path) -> None:
    """The whole command beside the parsing alone of stock `en_core_web_trf`, in CPU time."""
    python = os.environ.get("PEER_PYTHON")
    if not python:
        sys.exit(__doc__)
    lines = _slate_lines(data, PEER_LINES)
    text = _text_file("text.txt", lines)
    with copied_workspace(data) as workspace:
        every_verb = _text_file("verbs.txt", _a_sentence_each(cpa.Tagger(workspace).verbs))
        _tagging(every_verb, workspace, sys.executable)
        our_speed = _words(lines) / _tagging(text, workspace, sys.executable).cpu

    package = scratch() / "stock"
    fetch(PACKAGES[ACCURATE_PARSER], package)
    sample = lines[::STOCK_EVERY]
    result = scratch() / "seconds.txt"
    arguments = (
        unpacked_pipeline(package, ACCURATE_PARSER),
        _text_file("sample.txt", sample),
        result,
    )
    cost_of("-c", STOCK_PROGRAM, *arguments, python=python, OMP_NUM_THREADS="1")
    stock_speed = _words(sample) / float(result.read_text())
    print(
        f"tag {our_speed:,.0f} words a CPU second, on {_words(lines):,} words;",
        f"stock {stock_speed:,.0f}, on {_words(sample):,} of them: {our_speed / stock_speed:.0f} times",
    )


def many_verbs(data: Path) -> None:
    """Start-up, and memory as more verbs are met, in a workspace of the commonest verbs.

    To spare encoding every entry's examples, entries are used with `--encoder none`, and the verbs
    with a model have no entry.
    """
    verbs = _commonest_verbs()
    workspace = _large_workspace(data, verbs)
    options = "--encoder", "none"
    one_verb = _text_file("one.txt", _a_sentence_each(verbs[-1:]))
    for name in ("one sentence, the first time", "one sentence, again"):
        compare_releases(name, partial(_tagging, one_verb, workspace, options=options))
    for count in MET_VERBS:
        text = _text_file(f"{count}.txt", _a_sentence_each(verbs[:count]))
        measure = partial(_tagging, text, workspace, options=options)
        compare_releases(f"{count:,} verbs met", measure)


def _commonest_verbs() -> list[str]:
    return [verb for verb in verbs_by_frequency() if verb not in word_list("auxiliaries")][:VERBS]


def _large_workspace(data: Path, verbs: list[str]) -> Path:
    """A workspace in which each verb has a copy of one entry, or of one trained model."""
    lines = data / "verbs/concordances" / f"{COPIED_VERB}.tsv"
    source = scratch() / "source"
    (source / "concordances").mkdir(parents=True)
    shutil.copyfile(lines, source / "concordances" / lines.name)
    # A model of the earlier release opens in both.
    trainer = os.environ.get("CPA_EARLIER_PYTHON", sys.executable)
    command_cost("train", COPIED_VERB, "--workspace", source, python=trainer)
    with open_model_file(source / f"models/{COPIED_VERB}.context.npz") as (document, stored):
        arrays = {name: stored[name] for name in stored if name != "document"}
    rows = (data / "verbs/entries" / lines.name).read_text("utf-8").splitlines(keepends=True)
    # A pattern with another form of the verb is left out.
    entry = "".join(row for row in rows if not re.search(rf"\b{COPIED_VERB}\w", row))

    workspace = scratch() / "large"
    for folder in ("entries", "models"):
        (workspace / folder).mkdir(parents=True)
    for rank, verb in enumerate(verbs):
        if rank % MODEL_EVERY == 0:
            path = workspace / f"models/{verb}.context.npz"
            write_model_file(path, document | {"verb": verb}, arrays)
        else:
            path = workspace / f"entries/{verb}.tsv"
            path.write_text(entry.replace(COPIED_VERB, verb), encoding="utf-8")
    return workspace


def _tagging(text: Path, workspace: Path, python: str, options: tuple[str, ...] = ()) -> Cost:
    arguments = text, "--workspace", workspace, "-o", scratch() / "tags.tsv", "--force", *options
    return command_cost("tag", *arguments, python=python)


def _a_sentence_each(verbs: list[str]) -> list[str]:
    return [f"The officers will {verb} the young men." for verb in verbs]


def _slate_lines(data: Path, count: int) -> list[str]:
    with gzip.open(data / SLATE, "rt", encoding="utf-8") as corpus:
        return [line.strip() for line in islice(corpus, count) if line.strip()]


def _words(lines: list[str]) -> int:
    return sum(len(line.split()) for line in lines)


def _text_file(name: str, lines: list[str]) -> Path:
    path = scratch() / name
    path.write_text("\n\n".join(lines), encoding="utf-8")
    return path


if __name__ == "__main__":
    run_parts(__doc__, {part.__name__: part for part in (speed, loaded, peer, many_verbs)})
