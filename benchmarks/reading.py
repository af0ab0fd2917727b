"""Reading real sentences in every layout: whether they come back, and at what cost."""

from __future__ import annotations

import gzip
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from common import command_cost, run_parts

import cpa
from cpa.io.encodings import codec_for

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from layouts import CORPORA, LABELLED, UNLABELLED

DEVELOPMENT_SENTENCES = 70_000  # left out, since the readers were developed on them
CORPUS_SIZES = (5_000, 50_000)  # sentences
CONCORDANCE_LINES = 800
FILES = 100  # for each encoding and number of sentences


def sentences(data: Path) -> list[str]:
    """The sentences that the files are made of."""
    text = gzip.decompress((data / "levin/sentences.txt.gz").read_bytes()).decode()
    return text.splitlines()[DEVELOPMENT_SENTENCES:]


def saved(folder: str, content: str | bytes) -> Path:
    """A file with this content."""
    path = Path(folder, "input")
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def keys_of(lines: list[cpa.Line]) -> Counter[str]:
    """How many of the lines have each key."""
    return Counter(line.key for line in lines)


def corpora(data: Path) -> None:
    """The hits in each layout of corpus, against those in the same sentences, one on each line."""
    chosen = sentences(data)[: CORPUS_SIZES[0]]
    found = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, write in CORPORA.items():
            output = Path(folder, "out.tsv")
            try:
                cpa.concordance("say", [saved(folder, write(chosen))], output, all_forms=True)
                found[name] = Counter(line.key for line in cpa.read_lines(output))
            except cpa.CpaError as error:
                found[name] = Counter()
                print(error)
    plain = found["a sentence a line"]
    for name, keys in found.items():
        same = (keys & plain).total()
        print(f"{name}: {keys.total()} hits of {plain.total()}, {same} with the same sentence")


def memory(data: Path) -> None:
    """The time and memory that a search takes in each layout, at two sizes."""
    everything = sentences(data)
    with tempfile.TemporaryDirectory() as folder:
        for name in CORPORA:
            costs = []
            for size in CORPUS_SIZES:
                path = saved(folder, CORPORA[name](everything[:size]))
                command = "concordance", "throw", path, "--all-forms", "--jobs", 1
                costs.append(f"{path.stat().st_size / 1e6:.1f} MB: {command_cost(*command)}")
            print(f"{name}: {'; '.join(costs)}", flush=True)


def concordances(data: Path) -> None:
    """How many lines come back from each layout of concordance."""
    lines = list(cpa.read_lines(data / "throw/throw.tsv"))[:CONCORDANCE_LINES]
    rows = [(line.label, line.left, line.node, line.right) for line in lines]
    with tempfile.TemporaryDirectory() as folder:
        for name, write in (LABELLED | UNLABELLED).items():
            try:
                found = list(cpa.read_lines(saved(folder, write(rows)), "throw"))
            except cpa.CpaError as error:
                found = []
                print(error)
            same = (keys_of(found) & keys_of(lines)).total()
            print(
                f"{name}: {len(found)} lines of {len(lines)}, {same} with the same words and target"
            )


def fits(text: str, codec: str) -> bool:
    """Whether an encoding has every letter of a text."""
    return text.encode(codec, "ignore").decode(codec) == text


def is_guessed_right(text: str, codec: str) -> bool:
    """Whether a text that is saved in an encoding comes back, if the encoding is not stated."""
    content = text.encode(codec)
    return content.decode(codec_for(content), "replace") == text


def encodings(data: Path) -> None:
    """Guessed encodings, for English files of 1, 3 or 12 sentences that go beyond ASCII."""
    beyond_ascii = [sentence for sentence in sentences(data) if not sentence.isascii()]
    draw = random.Random(1)
    for codec in ("cp1252", "cp1250", "mac-roman"):
        pool = [sentence for sentence in beyond_ascii if fits(sentence, codec)]
        if codec == "cp1250":
            pool = [sentence for sentence in pool if not fits(sentence, "cp1252")]
        for count in (1, 3, 12):
            texts = ["\n".join(draw.sample(pool, count)) for _ in range(FILES)]
            right = sum(is_guessed_right(text, codec) for text in texts)
            print(f"{codec}, {count} such sentence(s): {right} files of {FILES} read right")


if __name__ == "__main__":
    run_parts(__doc__, {part.__name__: part for part in (corpora, concordances, encodings, memory)})
