"""Clauses and frame tagging."""

from __future__ import annotations

import os
import re
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from common import run_parts

import cpa
from cpa.corpus.corpora import Corpus, sentences_of
from cpa.corpus.labels import pattern_of
from cpa.frames.selection import is_selected
from cpa.support.defaults import FAST_PARSER
from cpa.support.resources import resource
from cpa.syntax.building import clause_at, verb_tokens
from cpa.syntax.clause import Use
from cpa.syntax.parsers.universal import tree_from_universal

DEVELOPMENT_VERBS = ("allow", "continue", "find", "happen", "make", "provide", "say", "take")
TREEBANK_BLOCK = 50  # sentences; the first block and every other one served for development
DEVELOPMENT_LINES = 100  # of each verb with an entry
VERB_LISTS = "# Verb lists"


def _parsers() -> list[cpa.Parser]:
    return [cpa.Parser(), cpa.Parser(FAST_PARSER)]


def _shares(right: list[bool], developed: list[bool]) -> str:
    found, seen = np.array(right), np.array(developed)
    return (
        f"all {found.mean():.1%} of {len(found):,}; development {found[seen].mean():.1%}; "
        f"the rest {found[~seen].mean():.1%} of {(~seen).sum():,}"
    )


def tagging(data: Path) -> None:
    lines = list(cpa.read_lines(data / "frames/gold.tsv"))
    accepted = [re.findall(r"\d+", f"{line.extra['scf']} {line.extra['also']}") for line in lines]
    for parser in _parsers():
        with tempfile.TemporaryDirectory() as scratch:
            cpa.tag_frames(
                data / "frames/gold.tsv", tagged := Path(scratch, "t.tsv"), parser=parser.name
            )
            frames = [line.extra["predicted"] for line in cpa.read_lines(tagged)]
        right = [frame in own for frame, own in zip(frames, accepted, strict=True)]
        developed = [line.extra["verb"] in DEVELOPMENT_VERBS for line in lines]
        print(f"{parser.name}: {_shares(right, developed)}", flush=True)


def unlisted(data: Path) -> None:
    """Tagging again, with the measured verbs struck from the verb lists."""
    verbs = {line.extra["verb"] for line in cpa.read_lines(data / "frames/gold.tsv")}
    text = resource("lexicons", "words.toml").read_text(encoding="utf-8")
    closed, heading, verb_lists = text.partition(VERB_LISTS)
    named = {
        word for words in tomllib.loads(heading + verb_lists).values() for word in words.split()
    }
    print("named in a list:", *sorted(verbs & named), flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / "lexicons").mkdir()
        struck = re.sub(rf"\b({'|'.join(verbs)})\b", "", verb_lists)
        (Path(scratch) / "lexicons/words.toml").write_text(closed + heading + struck, "utf-8")
        command = [sys.executable, __file__, data, "tagging"]
        subprocess.run(command, env=os.environ | {"CPA_DATA": scratch}, check=True)


def treebank(data: Path) -> None:
    passages = Corpus([data / "treebank/en_ewt-ud-dev.conllu"]).passages("Reading")
    sentences = [sentence for passage in passages for sentence in sentences_of(passage, [])]
    for parser in _parsers():
        parsed = replace(parser, entities=False).trees([sentence.text for sentence in sentences])
        same, developed = [], []
        for at, (sentence, tree) in enumerate(zip(sentences, parsed, strict=True)):
            gold = tree_from_universal(sentence.words)
            for token in verb_tokens(gold):
                frame = cpa.frame_of(clause_at(gold, token, sentence.text))
                if frame and sentence.words[token].upos == "VERB":
                    own = tree.token_at(gold.starts[token])
                    other = cpa.frame_of(clause_at(tree, own, sentence.text))
                    same.append(bool(other) and other.number == frame.number)
                    developed.append(at // TREEBANK_BLOCK % 2 == 0)
        print(f"{parser.name}: {_shares(same, developed)}", flush=True)


def _later_lines(data: Path) -> Iterator[tuple[cpa.Entry, cpa.Line, cpa.Clause]]:
    for path in sorted((data / "verbs/concordances").glob("*.tsv")):
        entry = cpa.read_entry(data / "verbs/entries" / path.name)
        lines = list(cpa.read_lines(path))[DEVELOPMENT_LINES:]
        for line, clause in zip(lines, cpa.Parser().clauses(lines), strict=True):
            yield entry, line, clause


def uses(data: Path) -> None:
    """`x` from the clause alone: any noun, and a compound or gerund whose form no pattern stars."""
    table, outcomes = Counter(), Counter()
    for entry, line, clause in _later_lines(data):
        use, is_x = clause.use_as(entry.verb), line.label == "x"
        starred = {p.verb.written for p in entry.patterns if p.verb.starred}
        if clause.is_participle and use is not Use.HOMOGRAPH:
            called = use in (Use.COMPOUND, Use.GERUND) and clause.word.lower() not in starred
        else:
            called = use is not Use.VERB
        table[use, is_x] += 1
        outcomes[called, is_x] += 1
    print(*(f"{use}: {table[use, True]} x, {table[use, False]} not;" for use in Use))
    found, false, missed = outcomes[True, True], outcomes[True, False], outcomes[False, True]
    print(
        f"precision {found / (found + false):.1%}, recall {found / (found + missed):.1%}, "
        f"F {2 * found / (2 * found + false + missed):.2f}"
    )


def prepositions(data: Path) -> None:
    """A phrase counts as selected if the line's pattern names its preposition."""
    agree = []
    for entry, line, clause in _later_lines(data):
        pattern = next((p for p in entry.patterns if p.number == pattern_of(line.label)), None)
        if not pattern or clause.use is not Use.VERB:
            continue
        options = [option for slot in pattern.slots for option in slot.options]
        if not any(part.adverbial for part in (*pattern.slots, *options)):
            named = {word for option in options for word in option.prepositions}
            agree += (
                is_selected(p, clause) == (p.preposition in named) for p in clause.prepositionals
            )
    print(f"agreement on {np.mean(agree):.1%} of {len(agree):,} phrases")


if __name__ == "__main__":
    parts = tagging, unlisted, treebank, uses, prepositions
    run_parts(__doc__, {part.__name__: part for part in parts})
