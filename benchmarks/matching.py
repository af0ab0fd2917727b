"""The matcher and `cpa suggest`, with no training."""

from __future__ import annotations

import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
from common import DEVELOPMENT_LINES, inputs_for, run_parts, seconds, throw_lines

import cpa
from cpa.corpus.labels import names_pattern, pattern_of
from cpa.coverage.matched import match_lines
from cpa.coverage.suggestions import suggest_patterns
from cpa.patterns.entries import build_entry
from cpa.patterns.model import PatternText

REMOVED = ("18", "22", "23", "28")


def agreement(data: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        later = throw_lines(data, Path(scratch) / "throw.tsv", DEVELOPMENT_LINES + 1, 800)
        for verb in ("throw", "abandon", "answer"):
            inputs = inputs_for(data, verb)
            found = cpa.cover(verb, replace(inputs, lines=later) if verb == "throw" else inputs)
            print(
                f"{verb}: agreement {found.agreement:.1%}, covered {found.covered:.1%}, norms {found.norms:.1%}"
            )
            print(f"    {found.detection}")


def throw(data: Path) -> tuple[cpa.Entry, list[cpa.Line], list[cpa.Clause]]:
    inputs = inputs_for(data, "throw")
    lines = list(cpa.read_lines(inputs.lines))
    return cpa.read_entry(inputs.entry), lines, cpa.Parser().clauses(lines)


def without(entry: cpa.Entry, numbers: tuple[str, ...]) -> cpa.Entry:
    return build_entry(entry.verb, [row for row in entry.rows if row.number not in numbers])


def removal(data: Path) -> None:
    """Take out each pattern with ten lines or more: how many of its lines stop being norms?"""
    entry, lines, clauses = throw(data)
    later = list(zip(lines, clauses, strict=True))[DEVELOPMENT_LINES:]
    counts, shares = Counter(pattern_of(line.label) for line, _ in later), {}
    for number in (n for n, count in counts.items() if count >= 10 and names_pattern(n)):
        matcher = cpa.Matcher(without(entry, (number,)))
        own = [clause for line, clause in later if pattern_of(line.label) == number]
        shares[number] = np.mean([matcher.match(clause).verdict != "norm" for clause in own])
    print(
        f"no longer norms: {np.mean(list(shares.values())):.1%} on average over {len(shares)} patterns"
    )


def suggestions(data: Path) -> None:
    entry, lines, clauses = throw(data)
    unlabelled, lexicon = [replace(line, label="") for line in lines], cpa.SemanticLexicon()

    def drafts(known: cpa.Entry) -> list[str]:
        matched = match_lines(cpa.Matcher(known), unlabelled, clauses)
        return [draft.text for draft in suggest_patterns(known, matched, lexicon).patterns]

    def with_drafts(known: cpa.Entry, texts: list[str]) -> list:
        rows = [*known.rows, *(PatternText(str(100 + at), text) for at, text in enumerate(texts))]
        return match_lines(cpa.Matcher(build_entry("throw", rows)), lines, clauses)

    reduced = without(entry, REMOVED)
    texts = drafts(reduced)[:10]
    matched = with_drafts(reduced, texts)
    for at, text in enumerate(texts):
        won = Counter(
            pattern_of(item.line.label) for item in matched if item.match.label == str(100 + at)
        )
        print(f"{at + 1}. {text}: takes lines labelled {dict(won.most_common(3))}")
    empty = cpa.Entry("throw", ())
    verdicts = Counter(item.match.verdict for item in with_drafts(empty, drafts(empty)))
    print(
        "from no entry, 20 drafts:",
        *(f"{name} {n / len(lines):.1%};" for name, n in verdicts.items()),
    )


def speed(data: Path) -> None:
    entry, _, clauses = throw(data)
    more = (data / "pdev/answer.entry.tsv", data / "pdev/abandon.entry.tsv")
    borrowed = [
        replace(row, text=row.text.replace(e.verb, "throw"))
        for e in map(cpa.read_entry, more)
        for row in e.rows
    ]
    matcher = cpa.Matcher(build_entry("throw", [*entry.rows, *borrowed][:60]))
    thousand = (clauses * 2)[:1000]
    print(
        f"1,000 lines, 60 patterns: {seconds(lambda: [matcher.match(c) for c in thousand]):.2f} s"
    )


if __name__ == "__main__":
    run_parts(__doc__, {part.__name__: part for part in (speed, agreement, removal, suggestions)})
