"""Make `prepositions.tsv`: how often each preposition follows each verb.

    apt-get install wordnet-base
    micromamba create -p nltk -c conda-forge --no-deps nltk_data=2022.05.27
    python lexicons/fitting/count_prepositions.py SEMCOR.jsonl.gz /usr/share/wordnet nltk/lib/nltk_data/corpora

Only running text is read: no sense tag, verb frame or verb class plays a part.
"""

from __future__ import annotations

import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from script_output import parser_with_output, table_path

from cpa.corpus.corpora import Corpus
from cpa.corpus.sentences import sentences_of
from cpa.frames.selection import LEAST_USES, valency
from cpa.semantics.words.lists import is_preposition
from cpa.semantics.words.verbs import is_verb
from cpa.support.defaults import FAST_PARSER
from cpa.support.parallel import batched
from cpa.syntax.building import clause_at, verb_tokens
from cpa.syntax.clause import Clause, Use
from cpa.syntax.parser import Parser

# The prose in NLTK's data that is in the public domain. Its verse and Bible have another grammar.
AUTHORS = ("austen", "bryant", "burgess", "carroll", "chesterton", "edgeworth", "melville")
SPEECHES = ("state_union", "inaugural")
PARSED_AT_ONCE = 5_000
HEADER = """\
# How many of a verb's uses have each preposition next, without an object and with one. Written by
# count_prepositions.py from SemCor and WordNet 3.0's glosses (see their notices), and from novels
# and presidential addresses in the public domain.
verb\tvalency\tuses\tprepositions
"""

VerbAndValency = tuple[str, str]


def semcor_texts(path: Path) -> Iterator[str]:
    """The sentences of SemCor."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for line in file:
            yield json.loads(line)["text"]


def gloss_texts(wordnet: Path) -> Iterator[str]:
    """The definitions and examples in WordNet's data files that have more than one word."""
    for path in sorted(wordnet.glob("data.*")):
        for line in path.read_text(encoding="utf-8").splitlines():
            _, _, gloss = line.partition(" | ")
            for part in re.split(r'[;"]', gloss):
                text = part.strip(" ")
                if " " in text:
                    yield text


def prose_texts(corpora: Path) -> Iterator[str]:
    """The sentences of the novels and speeches among NLTK's corpora."""
    paths: list[Path] = []
    for author in AUTHORS:
        paths.extend(corpora.glob(f"gutenberg/{author}-*.txt"))
    for folder in SPEECHES:
        paths.extend(corpora.glob(f"{folder}/*.txt"))
    for passage in Corpus(sorted(paths)).passages("Reading"):
        for sentence in sentences_of(passage, []):
            yield sentence.text


def verb_clauses(texts: Iterable[str]) -> Iterator[Clause]:
    """The clause of each known verb that is used as a verb in the texts."""
    parser = Parser(FAST_PARSER, entities=False)
    for batch in batched(texts, PARSED_AT_ONCE):
        for text, tree in zip(batch, parser.trees(batch), strict=True):
            for token in verb_tokens(tree):
                clause = clause_at(tree, token, text, with_surface=False)
                if clause.use is Use.VERB and is_verb(clause.lemma):
                    yield clause


def adjacent_prepositions(clause: Clause) -> set[str]:
    """The prepositions that come next after the verb or its object, except in phrases of time."""
    return {
        phrase.preposition
        for phrase in clause.prepositionals
        if phrase.adjacent and not phrase.temporal and is_preposition(phrase.preposition)
    }


def table_row(key: VerbAndValency, uses: int, prepositions: Counter[str]) -> str:
    """One row of the table, with the commonest preposition first."""
    ranked = sorted(prepositions, key=lambda word: (-prepositions[word], word))
    listed = " ".join(f"{word.replace(' ', '_')}:{prepositions[word]}" for word in ranked)
    return "\t".join([*key, str(uses), listed]) + "\n"


def main(semcor: Path, wordnet: Path, corpora: Path, output: Path) -> None:
    """Count the prepositions in all the distinct texts, and write the table."""
    texts = dict.fromkeys(chain(semcor_texts(semcor), gloss_texts(wordnet), prose_texts(corpora)))
    uses: Counter[VerbAndValency] = Counter()
    prepositions: dict[VerbAndValency, Counter[str]] = defaultdict(Counter)
    for clause in verb_clauses(texts):
        clause_valency = valency(clause)
        if clause_valency:
            uses[clause.lemma, clause_valency] += 1
            prepositions[clause.lemma, clause_valency].update(adjacent_prepositions(clause))

    with table_path(output, "prepositions.tsv").open("w", encoding="utf-8", newline="\n") as file:
        file.write(HEADER)
        for key in sorted(uses):
            if uses[key] >= LEAST_USES:
                file.write(table_row(key, uses[key], prepositions[key]))
    word_count = sum(len(text.split()) for text in texts)
    print(f"{word_count:,} words, {uses.total():,} verb uses")


if __name__ == "__main__":
    command_line = parser_with_output(__doc__)
    command_line.add_argument("semcor", type=Path, help="SemCor, as gzipped JSON lines")
    command_line.add_argument("wordnet", type=Path, help="a WordNet 3.0 database folder")
    command_line.add_argument("corpora", type=Path, help="the `corpora` folder of NLTK's data")
    main(**vars(command_line.parse_args()))
