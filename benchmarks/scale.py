"""How the corpus commands grow with their input."""

from __future__ import annotations

import gzip
import time
from pathlib import Path

from common import cost_of, run_parts, scratch

from cpa.support.defaults import FAST_PARSER
from cpa.syntax.parsers.pipelines import load


def paragraphs(data: Path) -> list[str]:
    text = gzip.decompress((data / "corpus/slate.txt.gz").read_bytes()).decode()
    return [line for line in text.splitlines() if line.strip()]


def sampling(data: Path) -> None:
    """Stock spaCy is timed on every tenth paragraph, and scaled by the number of characters."""
    everything, nlp = paragraphs(data), load(FAST_PARSER, False)
    started = time.process_time()
    characters = sum(len(doc.text) for doc in nlp.pipe(everything[::10]))
    stock = (time.process_time() - started) * sum(map(len, everything)) / characters
    command = "-m", "cpa", "concordance", "throw", data / "corpus/slate.txt.gz", "--sample", 250
    ours = min((cost_of(*command) for _ in range(3)), key=lambda cost: cost.cpu)
    print(f"stock {stock:.0f} s CPU; 250 lines {ours}; 1/{stock / ours.cpu:.0f}")


def growth(data: Path) -> None:
    everything, corpus, lexicon = paragraphs(data), scratch() / "corpus.txt", scratch() / "out.json"
    for scale in (1, 10):
        text = "\n\n".join(everything[: len(everything) * scale // 10])
        corpus.write_text(text, encoding="utf-8")
        cost = cost_of("-m", "cpa", "frames", "build", corpus, "-o", lexicon)
        size = lexicon.stat().st_size / 1e6
        print(f"frames build, {len(text.split()):,} words: {cost}; lexicon {size:.1f} MB")
        corpus.write_text("\n\n".join(everything * scale), encoding="utf-8")
        cost = cost_of("-m", "cpa", "concordance", "throw", corpus, "--sample", 250)
        print(f"concordance of 250, the corpus {scale} time(s): {cost}", flush=True)


if __name__ == "__main__":
    run_parts(__doc__, {part.__name__: part for part in (sampling, growth)})
