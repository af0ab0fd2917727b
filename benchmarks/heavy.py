"""The commands at their largest usual size, on every core. Setting up takes about ten minutes."""

from __future__ import annotations

import time
from functools import cache
from pathlib import Path
from random import Random

from common import cold_cache, cost_of, inputs_for, run_parts, scratch

import cpa
from cpa.io.tables.writing import write_table
from cpa.support.defaults import FAST_PARSER

LINES, NOISY_LINES, NOISE = 10_000, 5_000, 0.2
_COLUMNS = ["label", "left", "node", "right"]


@cache
def say_rows(data: Path) -> list[list[str]]:
    """Lines of `say`, labelled by the matcher or, for a share of them, at random."""
    cpa.concordance(
        "say", [data / "corpus/slate.txt.gz"], drawn := scratch() / "drawn.tsv", sample=LINES
    )
    lines, entry = list(cpa.read_lines(drawn)), cpa.read_entry(data / "verbs/entries/say.tsv")
    matches, random = (
        cpa.Matcher(entry).match_all(cpa.Parser(FAST_PARSER).clauses(lines)),
        Random(0),
    )
    labels = (random.choice(entry.numbers) if random.random() < NOISE else m.label for m in matches)
    return [[label, x.left, x.node, x.right] for label, x in zip(labels, lines, strict=True)]


def say_file(data: Path, count: int, suffix: str = ".tsv") -> Path:
    write_table(path := scratch() / f"say{count}{suffix}", _COLUMNS, say_rows(data)[:count])
    return path


def show(name: str, *command: object, **environment: str) -> None:
    print(f"{name}: {cost_of('-m', 'cpa', *command, **environment)}", flush=True)


def throw(data: Path) -> None:
    """Parses and vectors are cached, except those of the sentence to explain."""
    inputs, model = inputs_for(data, "throw"), scratch() / "model.npz"
    files = "--lines", inputs.lines, "--entry", inputs.entry
    cpa.train("throw", inputs, cpa.TrainingOptions("T1"), save=False)
    cpa.train("throw", inputs, output=model)
    show("T1, 800 lines", "train", "throw", "--model", "T1", *files)
    show("context, 800 lines", "train", "throw", *files)
    sentence = f"The mayor threw {time.time_ns()} parties."
    show("explain", "explain", "throw", sentence, "--from", model, *files)


def training(data: Path) -> None:
    files = "--entry", data / "verbs/entries/say.tsv", "--parser", FAST_PARSER, "--lines"
    show("T1, noisy", "train", "say", "--model", "T1", *files, say_file(data, NOISY_LINES))
    show("context, noisy", "train", "say", *files, say_file(data, LINES))


def tables(data: Path) -> None:
    tagging = "frames", "tag", say_file(data, LINES), "--parser", FAST_PARSER
    show("frames tag", *tagging, **cold_cache(scratch() / "cache"))
    show("convert", "convert", say_file(data, LINES, ".xlsx"), "-o", scratch() / "converted.tsv")


if __name__ == "__main__":
    run_parts(__doc__, {part.__name__: part for part in (throw, training, tables)})
