"""The commands at their largest usual size, on every core.

The first run takes some minutes more, since it parses and encodes 10,000 lines.
"""

from __future__ import annotations

import random
import time
from functools import cache
from pathlib import Path

from common import (
    SLATE,
    Cost,
    cold_cache,
    command_cost,
    compare_releases,
    entry_file,
    inputs_for,
    lines_file,
    run_parts,
    scratch,
)

import cpa
from cpa.io.tables.writing import write_table
from cpa.support.defaults import FAST_PARSER

LINES = 10_000
FEWER_LINES = (1_250, 2_500, 5_000)
T1_LINES = 5_000
NOISE = 0.2  # the share of the labels that are drawn at random
SAY_ENTRY = "verbs/entries/say.tsv"


def throw(data: Path) -> None:
    """Training and explaining. Parses and vectors are cached, except those of the sentence."""
    inputs = inputs_for(data, "throw")
    model = scratch() / "model.npz"
    cpa.train("throw", inputs, cpa.TrainingOptions(model="T1"), save=False)
    cpa.train("throw", inputs, output=model)

    files = "--lines", lines_file(data, "throw"), "--entry", entry_file(data, "throw")
    _print_cost("T1, throw", "train", "throw", "--model", "T1", *files)
    _compare_training("context, throw", "throw", *files)
    new_sentence = f"The mayor threw {time.time_ns()} parties."
    _print_cost("explain", "explain", "throw", new_sentence, "--from", model, *files)


def training(data: Path) -> None:
    """Training the default model on many lines with noisy labels."""
    _compare_training("context, noisy", *_say_arguments(data, LINES))


def growth(data: Path) -> None:
    """Training on fewer of those lines, to show how the cost grows."""
    for count in FEWER_LINES:
        _print_cost(f"context, {count} lines", "train", *_say_arguments(data, count))
    _print_cost("T1, noisy", "train", *_say_arguments(data, T1_LINES), "--model", "T1")


def tables(data: Path) -> None:
    """Tagging a long table with frames, and converting a long workbook."""
    tagging = "frames", "tag", _say_file(data, LINES), "--parser", FAST_PARSER
    _print_cost("frames tag", *tagging, **cold_cache(scratch() / "cache"))
    workbook = _say_file(data, LINES, ".xlsx")
    _print_cost("convert", "convert", workbook, "-o", scratch() / "converted.tsv")


def _print_cost(name: str, *arguments: object, **environment: str) -> None:
    print(f"{name}: {command_cost(*arguments, **environment)}", flush=True)


def _compare_training(name: str, *arguments: object) -> None:
    """Train and save a model under each release."""

    def measure(python: str) -> Cost:
        output = scratch() / "compared.npz"
        output.unlink(missing_ok=True)
        return command_cost("train", *arguments, "-o", output, python=python)

    compare_releases(name, measure)


def _say_arguments(data: Path, count: int) -> list[object]:
    lines = _say_file(data, count)
    return ["say", "--entry", data / SAY_ENTRY, "--parser", FAST_PARSER, "--lines", lines]


def _say_file(data: Path, count: int, suffix: str = ".tsv") -> Path:
    """A concordance with the first lines of `_say_rows`."""
    path = scratch() / f"say{count}{suffix}"
    write_table(path, ["label", "left", "node", "right"], _say_rows(data)[:count])
    return path


@cache
def _say_rows(data: Path) -> list[list[str]]:
    """Lines of `say`, labelled by the matcher or, for a share of them, at random."""
    drawn = scratch() / "drawn.tsv"
    cpa.concordance("say", [data / SLATE], drawn, sample=LINES)
    lines = list(cpa.read_lines(drawn))
    entry = cpa.read_entry(data / SAY_ENTRY)
    matches = cpa.Matcher(entry).match_all(cpa.Parser(FAST_PARSER).clauses(lines))

    draw = random.Random(0)
    rows = []
    for line, match in zip(lines, matches, strict=True):
        label = draw.choice(entry.numbers) if draw.random() < NOISE else match.label
        rows.append([label, line.left, line.node, line.right])
    return rows


if __name__ == "__main__":
    run_parts(__doc__, {part.__name__: part for part in (throw, training, growth, tables)})
