"""Make the tables in `wordnet/` from a WordNet 3.0 database folder.

    apt-get install wordnet-base wordnet-sense-index
    python lexicons/fitting/generate.py /usr/share/wordnet

Each table is tab-separated and gzipped, and has no header. A noun synset is known by its row in
`synsets.tsv.gz`, counting from 0.
"""

from __future__ import annotations

import gzip
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from nltk.corpus.reader.wordnet import Lemma, Synset, WordNetCorpusReader
from script_output import parser_with_output, table_path
from wordnet_database import OBJECT_FRAMES, open_wordnet

USES_OF_ANY_SYNSET = 0.25  # added to its tagged uses, so that no synset has none
COUNT_EXPONENT = 0.75  # flattens a word's tagged counts, which come from one small corpus
LEAST_SHARE = 0.01  # of a word's uses, for a sense to be listed

Row = Sequence[object]


class WordNetTables:
    """The rows of each table, from one database."""

    def __init__(self, wordnet: WordNetCorpusReader, source: Path) -> None:
        self.wordnet = wordnet
        self.source = source
        self.synset_numbers = {
            synset: number for number, synset in enumerate(wordnet.all_synsets("n"))
        }
        self.tagged_counts: dict[str, int] = {}
        for line in (source / "index.sense").read_text().splitlines():
            key, _, _, count = line.split()
            self.tagged_counts[key] = int(count)

    def synsets(self) -> Iterator[Row]:
        """Each noun synset's name, the uses of it and all under it, and its parents."""
        uses_below: dict[Synset, float] = defaultdict(float)
        for synset in self.synset_numbers:
            uses = USES_OF_ANY_SYNSET + sum(map(self._tagged_count, synset.lemmas()))
            for itself_or_ancestor in set().union(*synset.hypernym_paths()):
                uses_below[itself_or_ancestor] += uses
        for synset in self.synset_numbers:
            parents = synset.hypernyms() + synset.instance_hypernyms()
            parent_numbers = sorted(self.synset_numbers[parent] for parent in parents)
            yield synset.name(), math.ceil(uses_below[synset]), *parent_numbers

    def nouns(self) -> Iterator[Row]:
        """Each common noun, with its senses. Capitalised senses count only if it has no others."""
        for word, senses in self._noun_senses():
            common = [lemma for lemma in senses if not lemma.synset().instance_hypernyms()]
            lower_case = [lemma for lemma in common if lemma.name().islower()]
            if common:
                yield word, self._with_shares(lower_case or common)

    def names(self) -> Iterator[Row]:
        """Each proper noun, in lower case, with its capitalised senses."""
        for word, senses in self._noun_senses():
            capitalised = [lemma for lemma in senses if not lemma.name().islower()]
            if capitalised:
                yield word, self._with_shares(capitalised)

    def plurals(self) -> Iterator[Row]:
        """Each irregular plural of one word, with its singulars."""
        singulars = defaultdict(list)
        for plural, singular in self._irregular_forms("noun"):
            if "_" not in plural and "_" not in singular:
                singulars[plural].append(singular)
        for plural, forms in singulars.items():
            yield plural, " ".join(forms)

    def verbs(self) -> Iterator[Row]:
        """Each verb's frequency, the percentage of it that can take an object, and its odd forms."""
        irregular = defaultdict(list)
        for form, verb in self._irregular_forms("verb"):
            irregular[verb].append(form)
        for verb in sorted(self.wordnet.all_lemma_names("v")):
            if "_" in verb:
                continue
            senses = self.wordnet.lemmas(verb, "v")
            transitive = [lemma for lemma in senses if OBJECT_FRAMES & set(lemma.frame_ids())]
            frequency = self._frequency(senses)
            percent_transitive = round(100 * self._frequency(transitive) / frequency)
            yield verb, frequency, percent_transitive, " ".join(irregular[verb])

    def modifiers(self) -> Iterator[Row]:
        """Each adjective or adverb, with its frequency as an adjective, an adverb and a noun."""
        words = {*self.wordnet.all_lemma_names("a"), *self.wordnet.all_lemma_names("r")}
        for word in sorted(words):
            if word.isalpha():
                senses = [self.wordnet.lemmas(word, part) for part in ("a", "r", "n")]
                yield word, *map(self._frequency, senses)

    def _noun_senses(self) -> Iterator[tuple[str, list[Lemma]]]:
        """Each noun, with one lemma for each of its synsets, in WordNet's order."""
        for word in sorted(self.wordnet.all_lemma_names("n")):
            # A synset may have a word twice, as `Earth` and `earth`.
            by_synset = {lemma.synset(): lemma for lemma in self.wordnet.lemmas(word, "n")}
            yield word.replace("_", " "), list(by_synset.values())

    def _with_shares(self, senses: list[Lemma]) -> str:
        """A word's senses as `SYNSET:PERCENT`, by their tagged counts and by WordNet's order."""
        weights = []
        for rank, lemma in enumerate(senses):
            weight_of_rank = 2 / (rank + 2)  # 1, 2/3, 1/2 and so on
            weights.append(self._tagged_count(lemma) ** COUNT_EXPONENT + weight_of_rank)
        total = sum(weights)
        return " ".join(
            f"{self.synset_numbers[lemma.synset()]}:{round(100 * weight / total)}"
            for lemma, weight in zip(senses, weights, strict=True)
            if weight / total >= LEAST_SHARE
        )

    def _tagged_count(self, lemma: Lemma) -> int:
        return self.tagged_counts.get(lemma.key(), 0)

    def _frequency(self, senses: list[Lemma]) -> int:
        """The tagged uses of some senses, with one added for each sense."""
        return sum(1 + self._tagged_count(lemma) for lemma in senses)

    def _irregular_forms(self, part_of_speech: str) -> Iterator[tuple[str, str]]:
        """Pairs of an irregular form and its base, from WordNet's list of exceptions."""
        for line in (self.source / f"{part_of_speech}.exc").read_text().splitlines():
            form, *bases = line.split()
            for base in bases:
                yield form, base


def write_table(output: Path, name: str, rows: Iterable[Row]) -> None:
    """Write one table. The file has no time in it, so that it is the same at every run."""
    text = "".join("\t".join(map(str, row)) + "\n" for row in rows)
    table_path(output, f"wordnet/{name}.tsv.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def main(source: Path, output: Path) -> None:
    """Write all six tables."""
    with open_wordnet(source) as wordnet:
        tables = WordNetTables(wordnet, source)
        write_table(output, "synsets", tables.synsets())
        write_table(output, "nouns", tables.nouns())
        write_table(output, "names", tables.names())
        write_table(output, "plurals", tables.plurals())
        write_table(output, "verbs", tables.verbs())
        write_table(output, "modifiers", tables.modifiers())


if __name__ == "__main__":
    command_line = parser_with_output(__doc__)
    command_line.add_argument("source", type=Path, help="a WordNet 3.0 database folder")
    main(**vars(command_line.parse_args()))
