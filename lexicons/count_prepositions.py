"""Regenerate `prepositions.tsv`: how often each preposition follows each verb.

apt-get install wordnet-base
micromamba create -p nltk -c conda-forge --no-deps nltk_data=2022.05.27
python lexicons/count_prepositions.py ../shared/data/semcor/semcor.jsonl.gz /usr/share/wordnet \
    nltk/lib/nltk_data/corpora

Only running text is read: no sense tag, verb frame or verb class plays a part.
"""

from __future__ import annotations

import gzip
import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from cpa.corpus.corpora import Corpus, sentences_of
from cpa.frames.selection import LEAST_USES, valency
from cpa.semantics.words.lists import is_preposition
from cpa.semantics.words.verbs import is_verb
from cpa.support.defaults import FAST_PARSER
from cpa.support.parallel import batched
from cpa.syntax.building import clause_at, verb_tokens
from cpa.syntax.clause import Use
from cpa.syntax.parser import Parser

OUTPUT = Path(__file__).parent / "prepositions.tsv"
# Prose in the public domain; the verse and the Bible have another grammar.
AUTHORS = ("austen", "bryant", "burgess", "carroll", "chesterton", "edgeworth", "melville")
SPEECHES = ("state_union", "inaugural")
PARSED_AT_ONCE = 5_000
HEADER = """\
# How many of a verb's uses have each preposition next, without an object and with one. Written by
# count_prepositions.py from SemCor and WordNet 3.0's glosses (see their notices), and from novels
# and presidential addresses in the public domain.
verb\tvalency\tuses\tprepositions
"""


def semcor(path: Path) -> Iterator[str]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        yield from (json.loads(line)["text"] for line in file)


def glosses(wordnet: Path) -> Iterator[str]:
    for path in sorted(wordnet.glob("data.*")):
        for line in path.read_text(encoding="utf-8").splitlines():
            parts = (part.strip(' "') for part in re.split(r'[;"]', line.partition(" | ")[2]))
            yield from (part for part in parts if " " in part)


def prose(corpora: Path) -> Iterator[str]:
    books = (corpora.glob(f"gutenberg/{author}-*.txt") for author in AUTHORS)
    speeches = (corpora.glob(f"{folder}/*.txt") for folder in SPEECHES)
    for passage in Corpus(sorted(chain(*books, *speeches))).passages("Reading"):
        yield from (sentence.text for sentence in sentences_of(passage, []))


def main(semcor_file: Path, wordnet: Path, corpora: Path) -> None:
    parser, uses = Parser(FAST_PARSER, entities=False), Counter()
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    texts = dict.fromkeys(chain(semcor(semcor_file), glosses(wordnet), prose(corpora)))
    for batch in batched(texts, PARSED_AT_ONCE):
        for text, tree in zip(batch, parser.trees(batch), strict=True):
            for token in verb_tokens(tree):
                clause = clause_at(tree, token, text, with_surface=False)
                key = clause.lemma, valency(clause)
                if clause.use is Use.VERB and is_verb(clause.lemma) and key[1]:
                    uses[key] += 1
                    near = (p for p in clause.prepositionals if p.adjacent and not p.temporal)
                    counts[key].update(filter(is_preposition, {p.preposition for p in near}))
    with OUTPUT.open("w", encoding="utf-8", newline="\n") as file:
        file.write(HEADER)
        for key in sorted(key for key, total in uses.items() if total >= LEAST_USES):
            ranked = sorted(counts[key].items(), key=lambda pair: (-pair[1], pair[0]))
            listed = " ".join(f"{word.replace(' ', '_')}:{count}" for word, count in ranked)
            file.write("\t".join((*key, str(uses[key]), listed)) + "\n")
    print(f"{sum(len(text.split()) for text in texts):,} words, {uses.total():,} verb uses")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
