"""Reading real sentences in every layout: whether they come back, and at what cost."""

from __future__ import annotations

import gzip
import random
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

from common import cost_of, run_parts

import cpa
from cpa.io.encodings import codec_for

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from layouts import CORPORA, LABELLED, UNLABELLED

DEVELOPMENT_SENTENCES = 70_000  # the encoding constants were chosen on these
SIZES = (5_000, 50_000)
LINES, FILES = 800, 100


def sentences(data: Path) -> list[str]:
    text = gzip.decompress((data / "levin/sentences.txt.gz").read_bytes()).decode()
    return text.splitlines()[DEVELOPMENT_SENTENCES:]


def saved(folder: str, content: str | bytes) -> Path:
    path = Path(folder, "input")
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def corpora(data: Path) -> None:
    """Hits are counted against the same sentences, one on each line."""
    chosen = sentences(data)[: SIZES[0]]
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
    everything = sentences(data)
    with tempfile.TemporaryDirectory() as folder:
        for name in CORPORA:
            costs = []
            for size in SIZES:
                path = saved(folder, CORPORA[name](everything[:size]))
                command = "concordance", "throw", path, "--all-forms", "--jobs", 1
                costs.append(
                    f"{path.stat().st_size / 1e6:.1f} MB: {cost_of('-m', 'cpa', *command)}"
                )
            print(f"{name}: {'; '.join(costs)}", flush=True)


def concordances(data: Path) -> None:
    lines = list(cpa.read_lines(data / "throw/throw.tsv"))[:LINES]
    rows = [(line.label, line.left, line.node, line.right) for line in lines]
    with tempfile.TemporaryDirectory() as folder:
        for name, write in (LABELLED | UNLABELLED).items():
            try:
                found = list(cpa.read_lines(saved(folder, write(rows)), "throw"))
            except cpa.CpaError as error:
                found = []
                print(error)
            same = (Counter(x.key for x in found) & Counter(x.key for x in lines)).total()
            print(
                f"{name}: {len(found)} lines of {len(lines)}, {same} with the same words and target"
            )


def encodings(data: Path) -> None:
    """Files of English in which 1, 3 or 12 sentences have a letter or sign beyond ASCII."""
    foreign = [line for line in sentences(data) if re.search(r"[^\0-\x7f]", line)]

    def fits(line: str, codec: str) -> bool:
        return line.encode(codec, "ignore").decode(codec) == line

    draw = random.Random(1)
    for codec in ("cp1252", "cp1250", "mac-roman"):
        pool = [
            s for s in foreign if fits(s, codec) and not (codec == "cp1250" and fits(s, "cp1252"))
        ]
        for count in (1, 3, 12):
            texts = ["\n".join(draw.sample(pool, count)) for _ in range(FILES)]
            right = sum(
                t.encode(codec).decode(codec_for(t.encode(codec)), "replace") == t for t in texts
            )
            print(f"{codec}, {count} such sentence(s): {right} files of {FILES} read right")


if __name__ == "__main__":
    run_parts(__doc__, {part.__name__: part for part in (corpora, concordances, encodings, memory)})
