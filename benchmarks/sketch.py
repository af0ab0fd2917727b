"""Word sketches: how right their pairs are, what they cost, and what ten of them list."""

from __future__ import annotations

import gzip
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import conllu
from common import (
    DEVELOPMENT_LINES,
    SLATE,
    Cost,
    cold_cache,
    command_cost,
    cost_of,
    entry_file,
    lines_file,
    run_parts,
    scratch,
)

import cpa
from cpa.corpus.corpora import Corpus
from cpa.corpus.labels import pattern_of
from cpa.corpus.passages import Passage, Sentence
from cpa.corpus.sentences import sentences_of
from cpa.semantics.words.verbs import verb_bases, verb_forms
from cpa.sketches.fillers import fillers_of, is_use
from cpa.sketches.pattern_tests import EntryLabelTest
from cpa.support.defaults import ACCURATE_PARSER, FAST_PARSER
from cpa.syntax.building import clause_at
from cpa.syntax.parsers.pipelines import locate
from cpa.syntax.parsers.universal import tree_from_universal
from cpa.syntax.tree import Tree

TREEBANK = "treebank/en_ewt-ud-dev.conllu"
TREEBANK_BLOCK = 50  # sentences; the first block and every other one served for development
PARSERS = (FAST_PARSER, ACCURATE_PARSER)
VERB = "pay"
OBJECT = "attention"  # that the search asks for
ROUNDS = 2  # of each timing; the fastest counts
STOCK_EVERY = 50  # stock spaCy parses one paragraph in so many
GROWTH = 10  # the large corpus is so many times the small one
READ_VERBS = "pay raise break draw launch bury catch meet serve cut"
OBJECTS_READ = 10
DROP_EVERY = 3  # one pattern in so many is taken out of an entry, to make gaps

# The relation that each enhanced dependency of the treebank stands for, under deep roles.
_GOLD_RELATIONS = {
    "nsubj": "subject", "nsubj:xsubj": "subject", "obl:agent": "subject",
    "obj": "object", "nsubj:pass": "object", "nsubj:pass:xsubj": "object",
}  # fmt: skip
_SPACY_RELATIONS = {"nsubj": "subject", "dobj": "object"}

Pair = tuple[int, str, int]  # where the verb starts, the relation, and where the noun starts


def pairs(data: Path) -> None:
    """The F of the subject and object pairs from raw text, against two readings of the gold trees."""
    passages = Corpus([data / TREEBANK]).passages("Reading")
    treebank = [(passage, each) for passage in passages for each in sentences_of(passage, [])]
    sentences = [sentence for _, sentence in treebank]
    golds = {
        "the gold trees' clauses": [
            _sketch_pairs(tree_from_universal(sentence.words), sentence) for sentence in sentences
        ],
        "the enhanced dependencies": [set(_enhanced_pairs(*each)) for each in treebank],
    }
    for name in PARSERS:
        trees = cpa.Parser(name, entities=False).trees([sentence.text for sentence in sentences])
        systems = {
            "sketch": list(map(_sketch_pairs, trees, sentences)),
            "plain arcs": list(map(_arc_pairs, trees, sentences)),
        }
        for gold_name, gold in golds.items():
            for system, found in systems.items():
                print(f"{name}, {system}, against {gold_name}: {_scores(found, gold)}", flush=True)
                whole = [list(map(_with_whole_names, each, sentences)) for each in (found, gold)]
                print(f"    with any word of a name as its head: {_scores(*whole)}", flush=True)


def _with_whole_names(found: set[Pair], sentence: Sentence) -> set[Pair]:
    """Pairs with each name at its first word, which is the treebank's head. spaCy's is the last."""
    first_words = {
        word.start: sentence.words[word.head].start
        for word in sentence.words
        if word.relation.startswith("flat")
    }
    return {(verb, relation, first_words.get(noun, noun)) for verb, relation, noun in found}


def _is_scored(sentence: Sentence, start: int) -> bool:
    """Whether a word is scored as a verb. The treebank gives a copula or an auxiliary no arguments."""
    return not any(
        word.start == start and (word.upos == "AUX" or word.lemma == "be")
        for word in sentence.words
    )


def _sketch_pairs(tree: Tree, sentence: Sentence) -> set[Pair]:
    """What the sketches of all verbs would count in a sentence. Any form of a verb is a hit."""
    found = set()
    for token, word in enumerate(tree.lower):
        start = tree.starts[token]
        if not verb_bases(word) or not _is_scored(sentence, start):
            continue
        clause = clause_at(tree, token, sentence.text, with_surface=False)
        if any(is_use(clause, verb) for verb in verb_bases(word)):
            for filler in fillers_of(clause, None):
                if filler.relation in ("subject", "object") and filler.phrase:
                    found.add((start, str(filler.relation), filler.phrase.head[0]))
    return found


def _arc_pairs(tree: Tree, sentence: Sentence) -> set[Pair]:
    """The parser's `nsubj` and `dobj` arcs from verbs."""
    found = set()
    for token, (head, label) in enumerate(zip(tree.heads, tree.labels, strict=True)):
        is_verb = tree.tags[head].startswith("VB") and _is_scored(sentence, tree.starts[head])
        if label in _SPACY_RELATIONS and is_verb:
            found.add((tree.starts[head], _SPACY_RELATIONS[label], tree.starts[token]))
    return found


def _enhanced_pairs(passage: Passage, sentence: Sentence) -> Iterator[Pair]:
    """The pairs that the treebank itself states, with none of our code but the offsets."""
    (tokens,) = conllu.parse(passage.text)
    rows = [token for token in tokens if isinstance(token["id"], int)]
    for row, word in zip(rows, sentence.words, strict=True):
        for label, head in row["deps"] or ():
            if label in _GOLD_RELATIONS and isinstance(head, int):
                verb = sentence.words[head - 1]
                if verb.upos == "VERB" and _is_scored(sentence, verb.start):
                    yield verb.start, _GOLD_RELATIONS[label], word.start


def _scores(found: list[set[Pair]], gold: list[set[Pair]]) -> str:
    totals: dict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
    for number, (ours, theirs) in enumerate(zip(found, gold, strict=True)):
        block = "development" if number // TREEBANK_BLOCK % 2 == 0 else "the rest"
        for part in ("all", block):
            for position, some_pairs in enumerate((ours & theirs, ours, theirs)):
                totals[part][position] += len(some_pairs)
    return "; ".join(
        f"{part} F {200 * right / (given + wanted):.1f} "
        f"(P {100 * right / given:.1f}, R {100 * right / wanted:.1f}, {wanted} pairs)"
        for part, (right, given, wanted) in totals.items()
    )


# What a user might write instead. Its arguments: the model, the corpus, a regular expression for
# the verb's forms, and any components to leave out.
_SCRIPT = r"""
import collections, gzip, re, sys
import spacy
model, corpus, forms, *excluded = sys.argv[1:]
hit = re.compile(rf"\b(?:{forms})\b", re.I)
with gzip.open(corpus, "rt", encoding="utf-8") as file:
    paragraphs = [line for line in file if hit.search(line)]
sentences = [s for p in paragraphs for s in re.split(r"(?<=[.!?])\s+", p) if hit.search(s)]
counts = collections.Counter()
for doc in spacy.load(model, exclude=excluded).pipe(sentences):
    counts.update((t.dep_, t.lemma_) for t in doc if hit.fullmatch(t.head.text))
print(counts.most_common(10))
"""


def speed(data: Path) -> None:
    """A first sketch against stock spaCy and against a script; then a second sketch, and a search."""
    corpus = data / SLATE
    script = ["-c", _SCRIPT, locate(FAST_PARSER), corpus, "|".join(sorted(verb_forms(VERB)))]
    # With one job, no time is spent in a worker that the measurement would miss.
    sketch = ["sketch", VERB, corpus, "--jobs", 1]
    search = ["concordance", VERB, corpus, "--object", OBJECT, "--jobs", 1]
    costs: dict[str, list[Cost]] = defaultdict(list)
    for _ in range(ROUNDS):
        cache = _cold_cache()
        costs["first sketch"].append(command_cost(*sketch, **cache))
        costs["second sketch"].append(command_cost(*sketch, **cache))
        costs["search"].append(command_cost(*search, **cache))
        costs["script"].append(cost_of(*script))
        costs["script without entities"].append(cost_of(*script, "ner"))
    best = {name: min(runs, key=lambda cost: cost.cpu) for name, runs in costs.items()}
    first = best["first sketch"].cpu
    for name, cost in best.items():
        print(f"{name}: {cost}; {cost.cpu / first:.2f} of the first sketch")
    for name, excluded in (("stock spaCy", []), ("stock spaCy without entities", ["ner"])):
        seconds = _stock_parsing_cpu(_paragraphs(data), excluded)
        print(f"{name}, the corpus: {seconds:.0f} s CPU; {seconds / first:.0f} of the first sketch")


def _stock_parsing_cpu(paragraphs: list[str], excluded: list[str]) -> float:
    """Stock spaCy's CPU seconds, timed on some of the paragraphs and scaled by their characters."""
    import spacy

    nlp: Any = spacy.load(locate(FAST_PARSER), exclude=excluded)
    started = time.process_time()
    parsed_characters = sum(len(doc.text) for doc in nlp.pipe(paragraphs[::STOCK_EVERY]))
    return (time.process_time() - started) * sum(map(len, paragraphs)) / parsed_characters


def memory(data: Path) -> None:
    """A first sketch and a first search of the corpus, and of ten copies whose sentences differ."""
    paragraphs = _paragraphs(data)
    corpus = scratch() / "corpus.txt"
    for scale in (1, GROWTH):
        with corpus.open("w", encoding="utf-8") as file:
            for copy in range(scale):
                ending = f" {copy}. " if copy else ". "  # or the copies would count once
                for paragraph in paragraphs:
                    file.write(f"{paragraph} ".replace(". ", ending) + "\n\n")
        for command in (["sketch"], ["concordance", "--object", OBJECT]):
            cost = command_cost(*command, VERB, corpus, "--jobs", 1, **_cold_cache())
            print(f"{command[0]}, the corpus {scale} time(s): {cost}", flush=True)


def objects(data: Path) -> None:
    """The first objects of ten verbs, to be read for wrong lemmas and names."""
    for verb in READ_VERBS.split():
        sketch = cpa.sketch(verb, [data / SLATE], inputs=cpa.Inputs(scratch()))
        first = sketch.collocates("object")[:OBJECTS_READ]
        print(f"{verb}:", ", ".join(f"{each.lemma} {each.count}" for each in first), flush=True)


def uncovered(data: Path) -> None:
    """How well `--uncovered` finds the held-out lines of `throw` that a thinned entry lacks."""
    entry = cpa.read_entry(entry_file(data, "throw"))
    dropped = {pattern.number for pattern in entry.patterns[::DROP_EVERY]}
    kept = tuple(pattern for pattern in entry.patterns if pattern.number not in dropped)
    matcher = cpa.Matcher(replace(entry, patterns=kept))
    lines = list(cpa.read_lines(lines_file(data, "throw")))
    clauses = cpa.Parser().clauses(lines)
    lacking = [pattern_of(line.label) in {*dropped, "u"} for line in lines[DEVELOPMENT_LINES:]]
    concordance = matcher.reference(matcher.prepare(clauses[:DEVELOPMENT_LINES]))
    for name, reference in (("with a concordance", concordance), ("without", None)):
        test = EntryLabelTest(
            label="u",
            entry=matcher.entry,
            lexicon=matcher.lexicon,
            encoder=matcher.encoder,
            reference=reference,
        )
        found = test(clauses[DEVELOPMENT_LINES:])
        right = sum(map(all, zip(found, lacking, strict=True)))
        print(
            f"{name}: {sum(found)} found, of which {right} are among the {sum(lacking)} uncovered"
        )


_cache_numbers = count()


def _cold_cache() -> dict[str, str]:
    return cold_cache(scratch() / f"cache{next(_cache_numbers)}")


def _paragraphs(data: Path) -> list[str]:
    text = gzip.decompress((data / SLATE).read_bytes()).decode()
    return [line for line in text.splitlines() if line.strip()]


if __name__ == "__main__":
    run_parts(__doc__, {part.__name__: part for part in (pairs, speed, memory, objects, uncovered)})
