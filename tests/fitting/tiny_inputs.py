"""A tiny WordNet and tiny corpora, and a way to run the scripts that make the shipped tables."""

import gzip
import json
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from conftest import write

LEXICONS = Path(__file__).parents[2] / "lexicons"
INTRANSITIVE, TRANSITIVE = 2, 8  # WordNet's frames `Somebody ----s` and `Somebody ----s something`
# Each part of speech's letter, and its number in a sense key.
PARTS_OF_SPEECH = {"noun": ("n", 1), "verb": ("v", 2), "adj": ("a", 3), "adv": ("r", 4)}


@dataclass
class TinySynset:
    word: str
    gloss: str
    parent: int | None = None
    frame: int | None = None
    tagged_uses: int = 0


def run_script(name, *arguments):
    """Run a script with its output sent to `out`, and return what it prints."""
    before = _shipped_tables()
    command = [sys.executable, LEXICONS / "fitting" / name, *arguments, "--output", "out"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    assert _shipped_tables() == before
    return done.stdout


def _shipped_tables():
    tables = (path for path in LEXICONS.rglob("*") if path.suffix in (".tsv", ".gz", ".npz"))
    return {path: path.stat().st_mtime_ns for path in tables}


def written_rows(name):
    """The rows of a table in `out`, without its comments."""
    content = Path("out", name).read_bytes()
    if name.endswith(".gz"):
        content = gzip.decompress(content)
    lines = content.decode().splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def write_semcor(sentences):
    """Write SemCor from tuples of a document, a text, a word in that text, and its sense key."""
    lines = []
    for document, text, word, key in sentences:
        start = text.index(word)
        record = {"doc": document, "text": text, "senses": [[start, start + len(word), key]]}
        lines.append(json.dumps(record) + "\n")
    return write("semcor.jsonl.gz", gzip.compress("".join(lines).encode()))


def role_use(sense, text, word, part="train", **arguments):
    """A use of `throw` in PropBank or FrameNet. `arguments` gives the words of each role."""

    def span(words):
        return [text.index(words), text.index(words) + len(words)]

    start, end = span(word)
    spans = [[role, *span(words)] for role, words in arguments.items()]
    place = {"text": text, "start": start, "end": end}
    return {"verb": "throw", "sense": sense, **place, "args": spans, "part": part}


def write_role_corpus(folder, **files):
    """Write PropBank or FrameNet from lists of records: `senses=`, `uses=` and `examples=`."""
    for name, records in files.items():
        lines = "".join(json.dumps(record) + "\n" for record in records)
        write(f"{folder}/{name}.jsonl.gz", gzip.compress(lines.encode()))
    return folder


def write_wordnet(**synsets):
    """Write a database from lists of `TinySynset`, given as `noun=`, `verb=`, `adj=` and `adv=`.

    A word's senses have the keys `throw%2:00:00::`, `throw%2:00:01::` and so on.
    """
    sense_index = []
    for part, (letter, key_number) in PARTS_OF_SPEECH.items():
        data = ""
        offsets = []  # a synset is known by where its line starts, so parents must come first
        offsets_of_word = defaultdict(list)
        for synset in synsets.get(part, []):
            offset = f"{len(data):08}"
            word = synset.word.lower()
            sense = len(offsets_of_word[word])
            pointers = "000" if synset.parent is None else f"001 @ {offsets[synset.parent]} n 0000"
            frames = f" 01 + {synset.frame:02} 00" if synset.frame else ""
            data += f"{offset} 00 {letter} 01 {synset.word} {sense} {pointers}{frames} | {synset.gloss}\n"
            offsets.append(offset)
            offsets_of_word[word].append(offset)
            key = f"{word}%{key_number}:00:{sense:02}::"
            sense_index.append(f"{key} {offset} {sense + 1} {synset.tagged_uses}\n")
        index = [
            f"{word} {letter} {len(senses)} 0 {len(senses)} 0 {' '.join(senses)}\n"
            for word, senses in sorted(offsets_of_word.items())
        ]
        write(f"wordnet/data.{part}", data)
        write(f"wordnet/index.{part}", "".join(index))
        write(f"wordnet/{part}.exc", "")
    write("wordnet/index.sense", "".join(sorted(sense_index)))
    return Path("wordnet")
