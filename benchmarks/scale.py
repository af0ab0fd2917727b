"""How the corpus commands grow with their input."""

from __future__ import annotations

import gzip
import time
from pathlib import Path

from common import SLATE, Cost, command_cost, run_parts, scratch

from cpa.support.defaults import FAST_PARSER
from cpa.syntax.parsers.pipelines import load

SAMPLE_LINES = 250
ROUNDS = 3  # of sampling; the fastest counts
STOCK_EVERY = 10  # stock spaCy parses one paragraph in so many
GROWTH = 10  # a large input is so many times a small one


def sampling(data: Path) -> None:
    """Drawing a sample, against parsing the corpus with stock spaCy."""
    stock_cpu = _stock_parsing_cpu(_paragraphs(data))
    costs = [_sampling_cost(data / SLATE) for _ in range(ROUNDS)]
    ours = min(costs, key=lambda cost: cost.cpu)
    print(f"stock {stock_cpu:.0f} s CPU; {SAMPLE_LINES} lines {ours}; 1/{stock_cpu / ours.cpu:.0f}")


def _stock_parsing_cpu(paragraphs: list[str]) -> float:
    """Stock spaCy's CPU seconds, timed on some of the paragraphs and scaled by their characters."""
    nlp = load(FAST_PARSER, entities=False)
    started = time.process_time()
    parsed_characters = sum(len(doc.text) for doc in nlp.pipe(paragraphs[::STOCK_EVERY]))
    seconds = time.process_time() - started
    return seconds * sum(map(len, paragraphs)) / parsed_characters


def growth(data: Path) -> None:
    """A lexicon from a tenth of the corpus and from all; a sample from it and from ten copies."""
    paragraphs = _paragraphs(data)
    corpus = scratch() / "corpus.txt"
    lexicon = scratch() / "out.json"
    for scale in (1, GROWTH):
        text = "\n\n".join(paragraphs[: len(paragraphs) * scale // GROWTH])
        corpus.write_text(text, encoding="utf-8")
        cost = command_cost("frames", "build", corpus, "-o", lexicon)
        megabytes = lexicon.stat().st_size / 1e6
        print(f"frames build, {len(text.split()):,} words: {cost}; lexicon {megabytes:.1f} MB")

        corpus.write_text("\n\n".join(paragraphs * scale), encoding="utf-8")
        cost = _sampling_cost(corpus)
        print(f"concordance of {SAMPLE_LINES}, the corpus {scale} time(s): {cost}", flush=True)


def _paragraphs(data: Path) -> list[str]:
    text = gzip.decompress((data / SLATE).read_bytes()).decode()
    return [line for line in text.splitlines() if line.strip()]


def _sampling_cost(corpus: Path) -> Cost:
    return command_cost("concordance", "throw", corpus, "--sample", SAMPLE_LINES)


if __name__ == "__main__":
    run_parts(__doc__, {part.__name__: part for part in (sampling, growth)})
