"""Regenerate the tables in `wordnet/` from a WordNet 3.0 database folder.

apt-get install wordnet-base wordnet-sense-index
python lexicons/generate.py /usr/share/wordnet
"""

from __future__ import annotations

import gzip
import math
import shutil
import sys
import tempfile
import warnings
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader import WordNetCorpusReader

OUTPUT = Path(__file__).parent / "wordnet"
LEXICOGRAPHER_FILES = 45
LEAST_SHARE = 0.01
OBJECT_FRAMES = {5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31}


def open_wordnet(source: Path, scratch: Path) -> Any:
    # NLTK reads only below nltk.data.path, and wants a `lexnames` file that Debian lacks.
    folder = scratch / "corpora" / "wordnet"
    shutil.copytree(source, folder)
    names = (f"{index:02}\tfile{index}\t0\n" for index in range(LEXICOGRAPHER_FILES))
    (folder / "lexnames").write_text("".join(names))
    nltk.data.path.insert(0, str(scratch))
    with warnings.catch_warnings(action="ignore"):
        return WordNetCorpusReader(str(folder), None)


def tagged_counts(source: Path) -> dict[str, int]:
    rows = (line.split() for line in (source / "index.sense").read_text().splitlines())
    return {key: int(count) for key, _, _, count in rows}


def exceptions(source: Path, part: str) -> list[tuple[str, str]]:
    rows = (line.split() for line in (source / f"{part}.exc").read_text().splitlines())
    return [(form, base) for form, *bases in rows for base in bases]


def write(name: str, rows: Iterable[Iterable[object]]) -> None:
    text = "".join("\t".join(map(str, row)) + "\n" for row in rows)
    (OUTPUT / f"{name}.tsv.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def senses(wordnet: Any, word: str, part: str) -> list[Any]:
    return list({lemma.synset(): lemma for lemma in wordnet.lemmas(word, part)}.values())


def weighted(lemmas: list[Any], counts: dict[str, int], index: dict[Any, int]) -> str:
    """Senses with their share in percent: tagged frequency, smoothed by WordNet's order."""
    weights = [
        counts.get(lemma.key(), 0) ** 0.75 + 2 / (rank + 2) for rank, lemma in enumerate(lemmas)
    ]
    return " ".join(
        f"{index[lemma.synset()]}:{round(100 * weight / sum(weights))}"
        for lemma, weight in zip(lemmas, weights, strict=True)
        if weight / sum(weights) >= LEAST_SHARE
    )


def write_nouns(wordnet: Any, source: Path, counts: dict[str, int]) -> None:
    synsets = list(wordnet.all_synsets("n"))
    index = {synset: number for number, synset in enumerate(synsets)}
    parents = (sorted(index[p] for p in s.hypernyms() + s.instance_hypernyms()) for s in synsets)
    below: dict[Any, float] = defaultdict(float)  # the tagged uses of a synset and all under it
    for synset in synsets:
        uses = 0.25 + sum(counts.get(lemma.key(), 0) for lemma in synset.lemmas())
        for ancestor in {above for path in synset.hypernym_paths() for above in path}:
            below[ancestor] += uses
    write(
        "synsets",
        (
            (synset.name(), math.ceil(below[synset]), *above)
            for synset, above in zip(synsets, parents, strict=True)
        ),
    )
    nouns, names = [], []
    for word in sorted(wordnet.all_lemma_names("n")):
        lemmas = senses(wordnet, word, "n")
        common = [lemma for lemma in lemmas if not lemma.synset().instance_hypernyms()]
        common = [lemma for lemma in common if lemma.name().islower()] or common
        proper = [lemma for lemma in lemmas if not lemma.name().islower()]
        if common:
            nouns.append((word.replace("_", " "), weighted(common, counts, index)))
        if proper:
            names.append((word.replace("_", " "), weighted(proper, counts, index)))
    write("nouns", nouns)
    write("names", names)
    singulars = defaultdict(list)
    for form, base in exceptions(source, "noun"):
        singulars[form] += [base] * ("_" not in form + base)
    write("plurals", ((form, " ".join(bases)) for form, bases in singulars.items() if bases))


def write_words(wordnet: Any, source: Path, counts: dict[str, int]) -> None:
    def frequency(word: str, part: str) -> int:
        return sum(1 + counts.get(lemma.key(), 0) for lemma in wordnet.lemmas(word, part))

    def transitivity(verb: str) -> int:
        lemmas = [
            lemma for lemma in wordnet.lemmas(verb, "v") if OBJECT_FRAMES & set(lemma.frame_ids())
        ]
        return round(
            100 * sum(1 + counts.get(lemma.key(), 0) for lemma in lemmas) / frequency(verb, "v")
        )

    irregular = defaultdict(list)
    for form, base in exceptions(source, "verb"):
        irregular[base].append(form)
    verbs = sorted(word for word in wordnet.all_lemma_names("v") if "_" not in word)
    write("verbs", ((v, frequency(v, "v"), transitivity(v), " ".join(irregular[v])) for v in verbs))
    modifiers = sorted({w for part in "ar" for w in wordnet.all_lemma_names(part) if w.isalpha()})
    write("modifiers", ((word, *(frequency(word, part) for part in "arn")) for word in modifiers))


def main(source: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        wordnet = open_wordnet(source, Path(scratch))
        counts = tagged_counts(source)
        write_nouns(wordnet, source, counts)
        write_words(wordnet, source, counts)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
