"""The accuracy of frame tagging, and of the clauses that it rests on."""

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
from cpa.corpus.corpora import Corpus
from cpa.corpus.labels import pattern_of
from cpa.corpus.passages import Sentence
from cpa.corpus.sentences import sentences_of
from cpa.frames.selection import is_selected
from cpa.support.defaults import FAST_PARSER
from cpa.support.resources import resource, resource_rows
from cpa.syntax.building import clause_at, verb_tokens
from cpa.syntax.clause import Use
from cpa.syntax.parsers.universal import tree_from_universal
from cpa.syntax.tree import Tree

GOLD_FRAMES = "frames/gold.tsv"
DEVELOPMENT_VERBS = ("allow", "continue", "find", "happen", "make", "provide", "say", "take")
TREEBANK_BLOCK = 50  # sentences; the first block and every other one served for development
DEVELOPMENT_LINES = 100  # of each verb with an entry
VERB_LISTS_HEADING = "# Verb lists"  # in words.toml, every list below this one is of verbs


def tagging(data: Path) -> None:
    """How many sentences get the frame that they are labelled with, or a listed alternative."""
    lines = list(cpa.read_lines(data / GOLD_FRAMES))
    in_development = [line.extra["verb"] in DEVELOPMENT_VERBS for line in lines]
    for parser in _parsers():
        with tempfile.TemporaryDirectory() as scratch:
            tagged = Path(scratch, "tagged.tsv")
            cpa.tag_frames(data / GOLD_FRAMES, tagged, parser=parser.name)
            frames = [line.extra["predicted"] for line in cpa.read_lines(tagged)]
        correct = [
            frame in _accepted_frames(line) for frame, line in zip(frames, lines, strict=True)
        ]
        _print_accuracy(parser, correct, in_development)


def _accepted_frames(line: cpa.Line) -> list[str]:
    return re.findall(r"\d+", f"{line.extra['scf']} {line.extra['also']}")


def unlisted(data: Path) -> None:
    """Tagging again, with the measured verbs struck from the verb lists, hand-made or derived."""
    verbs = {line.extra["verb"] for line in cpa.read_lines(data / GOLD_FRAMES)}
    text = resource("lexicons", "words.toml").read_text(encoding="utf-8")
    hand_made = tomllib.loads(text[text.index(VERB_LISTS_HEADING) :])
    derived = {row["list"]: row["verbs"] for row in resource_rows("lexicons", "verbs/lists.tsv")}
    for kind, lists in (("hand-made", hand_made), ("derived", derived)):
        named = verbs.intersection(" ".join(lists.values()).split())
        print(f"named in a {kind} list:", *sorted(named), flush=True)

    shorter_lists = ""
    for name, listed in (derived | hand_made).items():
        shorter_lists += f'{name} = "{" ".join(sorted(set(listed.split()) - verbs))}"\n'
    with tempfile.TemporaryDirectory() as scratch:
        words_file = Path(scratch, "lexicons/words.toml")
        words_file.parent.mkdir()
        words_file.write_text(shorter_lists, encoding="utf-8")
        # A process reads the word lists only once, so this needs a new one.
        command = [sys.executable, __file__, str(data), "tagging"]
        subprocess.run(command, env=os.environ | {"CPA_DATA": scratch}, check=True)


def treebank(data: Path) -> None:
    """How many verbs get the same frame from a parser's tree as from the treebank's."""
    sentences = []
    for passage in Corpus([data / "treebank/en_ewt-ud-dev.conllu"]).passages("Reading"):
        sentences += sentences_of(passage, [])
    for parser in _parsers():
        trees = replace(parser, entities=False).trees([sentence.text for sentence in sentences])
        correct = []
        in_development = []
        for number, (sentence, tree) in enumerate(zip(sentences, trees, strict=True)):
            for is_same in _frames_agree(sentence, tree):
                correct.append(is_same)
                in_development.append(number // TREEBANK_BLOCK % 2 == 0)
        _print_accuracy(parser, correct, in_development)


def _frames_agree(sentence: Sentence, parsed_tree: Tree) -> Iterator[bool]:
    """For each main verb of a treebank's sentence, whether the parsed tree gives it the same frame."""
    gold_tree = tree_from_universal(sentence.words)
    for gold_token in verb_tokens(gold_tree):
        gold_frame = cpa.frame_of(clause_at(gold_tree, gold_token, sentence.text))
        if gold_frame and sentence.words[gold_token].upos == "VERB":
            token = parsed_tree.token_at(gold_tree.starts[gold_token])
            frame = cpa.frame_of(clause_at(parsed_tree, token, sentence.text))
            yield frame is not None and frame.number == gold_frame.number


def uses(data: Path) -> None:
    """How well the clause alone finds the lines labelled `x`, in which the word is not the verb."""
    x_by_use = Counter[Use]()
    others_by_use = Counter[Use]()
    hits = false_alarms = misses = 0
    for entry, line, clause in _held_out_lines(data):
        use = clause.use_as(entry.verb)
        looks_like_x = _looks_like_x(entry, clause)
        if line.label == "x":
            x_by_use[use] += 1
            if looks_like_x:
                hits += 1
            else:
                misses += 1
        else:
            others_by_use[use] += 1
            if looks_like_x:
                false_alarms += 1
    print(*(f"{use}: {x_by_use[use]} x, {others_by_use[use]} not;" for use in Use))
    precision = hits / (hits + false_alarms)
    recall = hits / (hits + misses)
    f_score = 2 * hits / (2 * hits + false_alarms + misses)
    print(f"precision {precision:.1%}, recall {recall:.1%}, F {f_score:.2f}")


def _looks_like_x(entry: cpa.Entry, clause: cpa.Clause) -> bool:
    """Whether the word is no verb. Of participles, only compounds and gerunds that no pattern stars count."""
    use = clause.use_as(entry.verb)
    if not clause.is_participle or use in (Use.HOMOGRAPH, Use.NOUN):
        return use is not Use.VERB
    starred_forms = {pattern.verb.written for pattern in entry.patterns if pattern.verb.starred}
    return use in (Use.COMPOUND, Use.GERUND) and clause.word.lower() not in starred_forms


def prepositions(data: Path) -> None:
    """How often a phrase is taken as selected just when the line's pattern names its preposition."""
    agreements = []
    for entry, line, clause in _held_out_lines(data):
        pattern = _labelled_pattern(entry, line)
        if not pattern or clause.use is not Use.VERB:
            continue
        options = [option for slot in pattern.slots for option in slot.options]
        if any(part.adverbial for part in (*pattern.slots, *options)):
            continue  # an adverbial allows prepositions that it does not name
        named = {preposition for option in options for preposition in option.prepositions}
        for phrase in clause.prepositionals:
            agreements.append(is_selected(phrase, clause) == (phrase.preposition in named))
    print(f"agreement on {np.mean(agreements):.1%} of {len(agreements):,} phrases")


def _labelled_pattern(entry: cpa.Entry, line: cpa.Line) -> cpa.Pattern | None:
    for pattern in entry.patterns:
        if pattern.number == pattern_of(line.label):
            return pattern
    return None


def _held_out_lines(data: Path) -> Iterator[tuple[cpa.Entry, cpa.Line, cpa.Clause]]:
    """The lines that each verb's entry was not written from, with the entry and their clauses."""
    for path in sorted((data / "verbs/concordances").glob("*.tsv")):
        entry = cpa.read_entry(data / "verbs/entries" / path.name)
        lines = list(cpa.read_lines(path))[DEVELOPMENT_LINES:]
        for line, clause in zip(lines, cpa.Parser().clauses(lines), strict=True):
            yield entry, line, clause


def _parsers() -> list[cpa.Parser]:
    return [cpa.Parser(), cpa.Parser(FAST_PARSER)]


def _print_accuracy(parser: cpa.Parser, correct: list[bool], in_development: list[bool]) -> None:
    everything = np.array(correct)
    development = everything[np.array(in_development)]
    rest = everything[~np.array(in_development)]
    print(
        f"{parser.name}: all {everything.mean():.1%} of {len(everything):,}; "
        f"development {development.mean():.1%}; the rest {rest.mean():.1%} of {len(rest):,}",
        flush=True,
    )


if __name__ == "__main__":
    parts = tagging, unlisted, treebank, uses, prepositions
    run_parts(__doc__, {part.__name__: part for part in parts})
